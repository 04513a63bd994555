from job import job, tell

from avgraph.corpus.usable import usable_texts
from avgraph.papers.siamese.pairs import split_pairs
from avgraph.papers.siamese.settings import SplitSettings

with job(snakemake) as (files, settings):
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    split = SplitSettings(**{key: settings[key] for key in SplitSettings.model_fields})
    notes = split_pairs(
        usable, files.given_pairs, split, settings["seed"], files.pairs, files.parts
    )
    tell(notes, files.notes)
