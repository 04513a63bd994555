from job import job

from avgraph.benchmark.folds import write_folds
from avgraph.corpus.usable import usable_texts

with job(snakemake) as (files, settings):
    texts = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"]).main
    write_folds(
        texts, settings["folds"], settings["pairs"], settings["seed"], files.folds, files.pairs
    )
