from job import job

from avgraph.benchmark.comparison import score_comparison

with job(snakemake) as (files, settings):
    resamples = settings["resamples"]
    score_comparison(files.trials, files.pairs, resamples, files.answers, files.estimates)
