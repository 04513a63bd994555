from job import job

from avgraph.papers.siamese.section import verification_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    inputs = files.documents, files.pairs, files.notes, files.metrics, files.contrasts
    section = verification_section(*inputs, files.results / "model", settings)
    publish(section, snakemake.params.order, files.section)
