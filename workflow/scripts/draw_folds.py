from job import job

from avgraph.benchmark.comparison import draw_comparison
from avgraph.corpus.usable import usable_texts, with_texts

with job(snakemake) as (files, settings):
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    texts = with_texts(usable.main, files.documents)
    draw_comparison(texts, settings["folds"], settings["pairs"], settings["seed"], files)
