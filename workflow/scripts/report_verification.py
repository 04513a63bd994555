from job import job

from avgraph.papers.siamese.section import VerificationFiles, verification_section
from avgraph.reporting.report import publish

with job(snakemake) as (files, settings):
    inputs = VerificationFiles(*(getattr(files, name) for name in VerificationFiles._fields))
    publish(verification_section(inputs, settings), snakemake.params.order, files.section)
