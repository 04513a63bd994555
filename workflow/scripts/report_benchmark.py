from job import job

from avgraph.benchmark.leaderboard import benchmark_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    section = benchmark_section(files.answers, settings["benchmark"]["resamples"], settings["seed"])
    publish(section, snakemake.params.order, files.section)
