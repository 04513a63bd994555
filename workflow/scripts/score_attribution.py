from job import job

from avgraph.papers.poster.scoring import score_methods

with job(snakemake) as (files, _):
    score_methods(files.scores, files.documents, files.split, files.metrics)
