from job import job

from avgraph.reporting.report import publish
from avgraph.reporting.verification_section import verification_section

with job(snakemake) as (files, settings):
    section = verification_section(
        files.documents, files.pairs, files.notes, files.metrics, files.model, settings
    )
    publish(section, settings, files.section)
