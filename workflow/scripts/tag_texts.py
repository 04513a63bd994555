from job import job

from avgraph.corpus.token_table import write_tokens
from avgraph.lang.registry import open_language

with job(snakemake) as (files, _):
    language = open_language(typesetting=snakemake.wildcards.treatment == "paper")
    write_tokens(files.documents, language, files.tokens, files.lengths)
