from job import job

from avgraph.reporting.attribution_section import AttributionFiles, attribution_section
from avgraph.reporting.report import publish
from avgraph.settings import AttributionSettings

with job(snakemake) as (files, settings):
    inputs = AttributionFiles(*(getattr(files, name) for name in AttributionFiles._fields))
    section = attribution_section(inputs, AttributionSettings(**settings["attribution"]))
    publish(section, settings, files.section)
