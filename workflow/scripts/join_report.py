from job import job

from avgraph.planning.ledger import Ledger
from avgraph.reporting.report import SECTIONS, join_report

with job(snakemake) as (files, _):
    # The ledger has retired every section whose inputs have changed.
    recorded = Ledger(files.results).records
    names = [name for name in SECTIONS if f"report_{name}" in recorded]
    join_report([files.results / f"sections/{name}.html" for name in names], files.report)
