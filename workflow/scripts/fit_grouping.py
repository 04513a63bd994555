from job import job

from avgraph.base.files import write_text
from avgraph.corpus.layouts import read_authored
from avgraph.models.verifier_files import load_verifier
from avgraph.training.grouping import train_grouping
from avgraph.training.settings import calibration_tables

with job(snakemake) as (files, settings):
    tables = calibration_tables(settings["corpora"])
    kinds = {kind: read_authored(table).documents for kind, table in tables.items()}
    grouping = train_grouping(load_verifier(files.results / "model"), kinds, settings["seed"])
    write_text(files.grouping, grouping.model_dump_json() + "\n")
