from functools import partial

from job import job

from avgraph.benchmark.answers import write_answers
from avgraph.benchmark.method import build_method

with job(snakemake) as (files, settings):
    names = snakemake.wildcards.corpus, settings["method"]
    method = partial(build_method, settings["target"], settings["arguments"])
    options = settings["most_pairs"], settings["seed"]
    write_answers(names, method, files.training, files.cases, *options, files.answers)
