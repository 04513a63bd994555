from job import job

from avgraph.corpus.token_table import write_opening_lengths
from avgraph.corpus.usable import stream_texts
from avgraph.lang.registry import open_language, untaught

with job(snakemake) as (files, settings):
    language = open_language(
        untaught(settings["language"]), snakemake.wildcards.treatment == "paper"
    )
    texts = stream_texts(files.documents)
    write_opening_lengths(texts, language, settings["min_tokens"], files.lengths)
