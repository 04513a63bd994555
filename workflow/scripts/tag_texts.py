from job import job

from avgraph.tokens.table import write_tokens

with job(snakemake) as (files, _):
    write_tokens(files.documents, snakemake.wildcards.treatment, files.tokens, files.lengths)
