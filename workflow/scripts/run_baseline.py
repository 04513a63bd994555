from job import job

from avgraph.papers.poster.baselines import run_baseline
from avgraph.papers.poster.dataset import Dataset

with job(snakemake) as (files, settings):
    data = Dataset.read(files.documents, files.split, files.lengths, settings["min_tokens"])
    run_baseline(snakemake.wildcards.baseline, data, files.scores)
