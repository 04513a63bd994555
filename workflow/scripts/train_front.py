from job import job, log

from avgraph.corpus.layouts import read_authored
from avgraph.corpus.usable import usable_texts, verifiers_texts, with_texts
from avgraph.models.verifier_files import save_verifier
from avgraph.training.front import train_front, uncalibrated
from avgraph.training.settings import VerifierSettings, calibration_tables

with job(snakemake) as (files, settings):
    verifier = VerifierSettings(**settings["verifier"])
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    kept, _, notes = verifiers_texts(usable, verifier.max_texts, settings["seed"])
    for note in notes:
        log.warning("Note: %s", note)
    tables = calibration_tables(settings["corpora"]).values()
    others = [read_authored(table).documents for table in tables]
    documents = with_texts(kept, files.documents)
    front = train_front(documents, others, verifier, settings["seed"], settings["language"])
    model = uncalibrated(front, verifier, settings["min_tokens"], settings["seed"])
    save_verifier(model, files.done.with_suffix(""))
