from pathlib import Path

from job import job

from avgraph.benchmark.corpora import write_corpus

with job(snakemake) as (files, settings):
    paths = settings["corpora"][snakemake.wildcards.corpus]
    corpus = files.default[0].parent if files.default else Path(paths["corpus"]).expanduser()
    test_corpus = paths["test_corpus"] and Path(paths["test_corpus"]).expanduser()
    write_corpus(corpus, test_corpus, settings["columns"], files.texts, files.given)
