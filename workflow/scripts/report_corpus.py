from job import job

from avgraph.reporting.corpus_section import corpus_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    section = corpus_section(files.documents, files.notes, settings["corpus"])
    publish(section, snakemake.params.order, files.section)
