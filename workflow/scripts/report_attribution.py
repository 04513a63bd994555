from job import job

from avgraph.papers.poster.section import AttributionFiles, attribution_section
from avgraph.papers.poster.settings import AttributionSettings
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    inputs = AttributionFiles(*(getattr(files, name) for name in AttributionFiles._fields))
    section = attribution_section(inputs, AttributionSettings(**settings["attribution"]))
    publish(section, snakemake.params.order, files.section)
