from job import job

from avgraph.corpus.layouts import read_authored
from avgraph.models.verifier_files import load_verifier
from avgraph.training.columns import write_trials
from avgraph.training.settings import VerifierSettings, calibration_tables
from avgraph.training.trials import trials_of

with job(snakemake) as (files, settings):
    tables = calibration_tables(settings["corpora"])
    kinds = {kind: read_authored(table).documents for kind, table in tables.items()}
    front = load_verifier(files.front.with_suffix("")).front
    verifier = VerifierSettings(**settings["verifier"])
    trials = trials_of(front, kinds, snakemake.wildcards.corpus, verifier, settings["seed"])
    write_trials(list(trials), files.trials)
