from job import job

from avgraph.benchmark.comparison_section import comparison_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    inputs = files.documents, files.lengths, files.answers, files.estimates, files.trials
    publish(comparison_section(*inputs), snakemake.params.order, files.section)
