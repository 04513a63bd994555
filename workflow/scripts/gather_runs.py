from job import job

from avgraph.papers.siamese.all_runs import gather_runs

with job(snakemake) as (files, _):
    gather_runs(files.metrics, files.documents, files.lengths, files.predictions, files.losses)
