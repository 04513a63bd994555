from job import job

from avgraph.benchmark.method import build_method
from avgraph.benchmark.trials import run_trial

with job(snakemake) as (files, settings):
    name, fold = settings["method"], int(snakemake.wildcards.fold)
    method = build_method(settings["target"], settings["arguments"])
    inputs = files.documents, files.folds, files.pairs
    run_trial(name, method, fold, *inputs, settings["most_pairs"], settings["seed"], files.answers)
