from job import job, shard_of

from avgraph.corpus import tables
from avgraph.corpus.token_table import write_tokens
from avgraph.corpus.usable import stream_texts
from avgraph.lang.registry import open_language, read_language

with job(snakemake) as (files, settings):
    language = open_language(
        read_language(*files.classes), snakemake.wildcards.treatment == "paper"
    )
    pairs = files.pairs and tables.read_rows(files.pairs, "doc_a", "doc_b")
    only = {doc_id for pair in pairs for doc_id in pair} or None
    texts = stream_texts(files.documents, only, shard_of(snakemake, settings))
    write_tokens(texts, language, files.tokens, files.lengths)
