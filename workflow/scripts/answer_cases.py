from job import job

from avgraph.benchmark.answers import Trial, write_answers

with job(snakemake) as (files, settings):
    trial = Trial(**settings["trial"])
    write_answers(trial, settings["device"], files.training, files.cases, files.answers)
