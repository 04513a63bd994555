from pathlib import Path

from job import job

from avgraph.benchmark.cases import write_cases

with job(snakemake) as (files, settings):
    corpus = Path(snakemake.input[0]).parent if snakemake.input else Path(settings["corpus"])
    test_corpus = settings["test_corpus"] and Path(settings["test_corpus"]).expanduser()
    sizes = (settings[key] for key in ("cases", "known_texts", "training_texts", "seed"))
    write_cases((corpus.expanduser(), test_corpus), *sizes, files.training, files.cases)
