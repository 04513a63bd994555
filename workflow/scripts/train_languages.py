from pathlib import Path

from job import job

from avgraph.corpus.layouts import read_authored
from avgraph.models.verifier_files import save_verifier
from avgraph.training.languages import train_languages
from avgraph.training.settings import VerifierSettings

with job(snakemake) as (files, settings):
    paths = {code: Path(path).expanduser() for code, path in settings["corpora"].items()}
    corpora = {code: read_authored(path).documents for code, path in paths.items()}
    verifier = VerifierSettings(**settings["verifier"])
    for model in train_languages(corpora, verifier, settings["min_tokens"], settings["seed"]):
        save_verifier(model, files.results / "languages" / model.language.code)
