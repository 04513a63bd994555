from pathlib import Path

from job import job

from avgraph.benchmark.cases import write_cases

with job(snakemake) as (files, settings):
    paths = settings["corpora"][snakemake.wildcards.corpus]
    corpus = files.default[0].parent if files.default else Path(paths["corpus"])
    test_corpus = paths["test_corpus"] and Path(paths["test_corpus"]).expanduser()
    sizes = (settings[key] for key in ("cases", "known_texts", "training_texts", "seed"))
    write_cases((corpus.expanduser(), test_corpus), *sizes, files.training, files.cases)
