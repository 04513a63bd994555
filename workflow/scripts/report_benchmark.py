from job import job

from avgraph.benchmark.designs import Design
from avgraph.benchmark.leaderboard import benchmark_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    designs = [Design(**design) for design in settings["designs"]]
    section = benchmark_section(files.answers, designs, settings["data"], settings["resamples"])
    publish(section, snakemake.params.order, files.section)
