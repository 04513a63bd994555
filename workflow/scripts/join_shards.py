from job import job

from avgraph.corpus.tables import join_tables

with job(snakemake) as (files, _):
    join_tables(files.parts, files.table)
