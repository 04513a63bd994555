from job import job

from avgraph.corpus.presidents import write_presidents

with job(snakemake) as (files, _):
    write_presidents(files.pairs, files.truth)
