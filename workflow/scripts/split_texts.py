from job import job, tell

from avgraph.corpus.usable import usable_texts
from avgraph.papers.poster.settings import TextSplitSettings
from avgraph.papers.poster.split import split_texts

with job(snakemake) as (files, settings):
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    shares = TextSplitSettings(**settings["split"])
    tell(split_texts(usable, files.documents, shares, settings["seed"], files.split), files.notes)
