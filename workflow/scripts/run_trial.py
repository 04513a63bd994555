from job import job

from avgraph.comparison.trials import run_trial

with job(snakemake) as (files, settings):
    method, fold = snakemake.wildcards.method, int(snakemake.wildcards.fold)
    run_trial(method, fold, files.documents, files.folds, files.pairs, settings, files.answers)
