from pathlib import Path

from job import job, tell

from avgraph.corpus.ingest import ingest

with job(snakemake) as (files, settings):
    corpus = files.default[0].parent if files.default else Path(settings["corpus"]).expanduser()
    test_corpus = settings["test_corpus"] and Path(settings["test_corpus"]).expanduser()
    options = {key: settings[key] for key in ("keep_all", "language", "columns")}
    notes = ingest(corpus, test_corpus, files.documents.parent, **options)
    tell(notes, files.notes)
