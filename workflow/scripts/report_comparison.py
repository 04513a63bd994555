from job import job

from avgraph.benchmark.section import comparison_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    section = comparison_section(files.documents, files.lengths, files.answers, files.estimates)
    publish(section, snakemake.params.order, files.section)
