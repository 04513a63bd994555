from job import job, tell

from avgraph.settings import SplitSettings
from avgraph.splits.pairs import split_pairs
from avgraph.splits.usable import usable_texts

with job(snakemake) as (files, settings):
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    split = SplitSettings(**settings["split"])
    notes = split_pairs(
        usable, files.given_pairs, split, settings["seed"], files.pairs, files.parts
    )
    tell(notes, files.notes)
