from pathlib import Path

from job import job, tell

from avgraph.corpus.ingest import ingest

with job(snakemake) as (files, settings):
    corpus = Path(snakemake.input[0]).parent if snakemake.input else Path(settings["corpus"])
    test_corpus = settings["test_corpus"] and Path(settings["test_corpus"]).expanduser()
    options = settings["keep_all"], settings["language"]
    notes = ingest(corpus.expanduser(), test_corpus, files.documents.parent, *options)
    tell(notes, files.notes)
