from job import job

from avgraph.papers.siamese.section import verification_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    section = verification_section(
        files.documents, files.pairs, files.notes, files.metrics, files.model, settings
    )
    publish(section, settings, files.section)
