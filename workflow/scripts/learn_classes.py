from job import job

from avgraph.base.files import write_json
from avgraph.corpus import tables
from avgraph.corpus.usable import manageable, read_labels, with_texts
from avgraph.lang.registry import learn_language

with job(snakemake) as (files, settings):
    splits = tables.read_column(files.parts, "split")
    training = [d for d in read_labels(files.documents) if splits.get(d.doc_id) == "train"]
    sample = with_texts(manageable(training, 3000, 0), files.documents)
    texts, authors = [d.text[:20_000] for d in sample], [d.author for d in sample]
    write_json(files.classes, learn_language(settings["language"], texts, authors).model_dump())
