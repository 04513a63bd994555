from job import job

from avgraph.papers.siamese.grid import score_runs

with job(snakemake) as (files, _):
    score_runs([file.parent for file in files.predictions], files.metrics)
