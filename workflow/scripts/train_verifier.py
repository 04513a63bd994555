import os
from dataclasses import replace

from job import job, log

from avgraph.base.files import digest
from avgraph.corpus.usable import usable_texts, verifiers_texts, with_texts
from avgraph.models.verifier_files import fingerprint_of, save_verifier
from avgraph.planning.reruns import AFRESH
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import train_verifier

with job(snakemake) as (files, settings):
    verifier = VerifierSettings(**settings["verifier"])
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    kept, _, notes = verifiers_texts(usable, verifier.max_texts, settings["seed"])
    for note in notes:
        log.warning("Note: %s", note)
    fingerprint = digest(settings["digest"], *map(repr, kept))
    if AFRESH not in os.environ and fingerprint_of(files.model) == fingerprint:
        log.warning("The model's texts and settings are the same, so it is not trained again.")
    else:
        options = {key: settings[key] for key in ("min_tokens", "seed", "corpus", "language")}
        model = train_verifier(with_texts(kept, files.documents), verifier, **options)
        model = replace(model, settings=model.settings | {"fingerprint": fingerprint})
        save_verifier(model, files.model)
