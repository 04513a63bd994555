from pathlib import Path

from job import job, log

from avgraph.corpus.usable import usable_texts
from avgraph.models.verifier_files import save_verifier
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import train_verifier

with job(snakemake) as (files, settings):
    verifier, min_tokens = VerifierSettings(**settings["verifier"]), settings["min_tokens"]
    usable = usable_texts(files.documents, files.origins, files.lengths, min_tokens)
    for note in usable.notes:
        log.warning("Note: %s", note)
    name = Path(settings["corpus"]).absolute().name
    model = train_verifier(usable.main, verifier, min_tokens, settings["seed"], name)
    save_verifier(model, files.model)
