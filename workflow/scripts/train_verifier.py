from pathlib import Path

from job import job, log

from avgraph.corpus.usable import manageable, usable_texts, with_texts
from avgraph.models.verifier_files import save_verifier
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import train_verifier

with job(snakemake) as (files, settings):
    verifier, min_tokens = VerifierSettings(**settings["verifier"]), settings["min_tokens"]
    usable = usable_texts(files.documents, files.origins, files.lengths, min_tokens)
    for note in usable.notes:
        log.warning("Note: %s", note)
    kept = manageable(usable.main, verifier.max_texts, settings["seed"])
    if len(kept) < len(usable.main):
        log.warning(
            "Note: using %d of %d texts (`verifier.max_texts`).", len(kept), len(usable.main)
        )
    documents = with_texts(kept, files.documents)
    name = Path(settings["corpus"]).absolute().name
    model = train_verifier(
        documents, verifier, min_tokens, settings["seed"], name, settings["language"]
    )
    save_verifier(model, files.model.parent)
