from pathlib import Path

from job import job, log

from avgraph.settings import VerifierSettings
from avgraph.splits.usable import usable_texts
from avgraph.tokens.table import read_corpus_writings
from avgraph.verifier.training import manageable, train_verifier

with job(snakemake) as (files, settings):
    verifier, seed = VerifierSettings(**settings["verifier"]), settings["seed"]
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    for note in usable.notes:
        log.warning("Note: %s", note)
    texts = manageable(usable.main, verifier.max_texts, seed)
    writings = read_corpus_writings(files.documents, files.tokens, [t.doc_id for t in texts])
    name = Path(settings["corpus"]).absolute().name
    train_verifier(texts, writings, verifier, settings["min_tokens"], seed, name).save(files.model)
