from pathlib import Path

from job import job

from avgraph.corpus.development import gather

with job(snakemake) as (files, settings):
    gather(Path(settings["development_data"]).expanduser(), files.results)
