from job import job

from avgraph.reporting.report import join_report

with job(snakemake) as (files, settings):
    join_report(settings["corpus"], files.documents, files.notes, files.sections, files.report)
