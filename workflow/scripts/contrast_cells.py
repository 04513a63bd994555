from job import job

from avgraph.papers.siamese.contrasts import contrast_cells

with job(snakemake) as (files, _):
    contrast_cells(files.metrics, files.predictions, files.documents, files.contrasts)
