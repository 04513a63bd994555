from job import job

from avgraph.benchmark.answers import Trial, write_answers
from avgraph.benchmark.memory import Memory

with job(snakemake) as (files, settings):
    trial = Trial(**settings["trial"])
    memory = Memory()
    if front := settings.get("front"):
        memory = Memory(files.model / f"{files.answers.stem}.json", front)
        trial = trial._replace(arguments=trial.arguments | {"memory": memory})
    write_answers(trial, settings["device"], files.training, files.cases, files.answers)
    memory.save()
