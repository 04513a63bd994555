from job import job

from avgraph.benchmark.estimates import score_comparison

with job(snakemake) as (files, settings):
    resamples, seed = settings["resamples"], settings["seed"]
    score_comparison(files.trials, files.documents, resamples, seed, files.answers, files.estimates)
