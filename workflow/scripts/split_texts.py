from job import job, tell

from avgraph.settings import TextSplitSettings
from avgraph.splits.texts import split_texts
from avgraph.splits.usable import usable_texts

with job(snakemake) as (files, settings):
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    shares = TextSplitSettings(**settings["split"])
    tell(split_texts(usable, files.documents, shares, settings["seed"], files.split), files.notes)
