from pathlib import Path

from job import job

from avgraph.corpus.layouts import read_authored
from avgraph.models.verifier_files import save_verifier
from avgraph.training.languages import train_languages
from avgraph.training.settings import LanguagesSettings

with job(snakemake) as (files, settings):
    chosen = LanguagesSettings(**settings["languages"])
    corpora = {c: read_authored(Path(p).expanduser()).documents for c, p in chosen.corpora.items()}
    for model in train_languages(
        corpora, chosen.verifier, settings["min_tokens"], settings["seed"]
    ):
        save_verifier(model, files.models / model.language.code)
