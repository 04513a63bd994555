from job import job

from avgraph.base.errors import AvgraphError
from avgraph.benchmark.cases import write_cases
from avgraph.benchmark.corpora import Stored, read_parts
from avgraph.benchmark.designs import Design

with job(snakemake) as (files, settings):
    corpus = Stored.read(files.texts, files.given)
    lenders = [read_parts(texts)["main"] for texts in files.lenders]
    design = Design(**settings["design"])
    try:
        write_cases(corpus, lenders, design, settings["seed"], files.training, files.cases)
    except AvgraphError as error:
        raise AvgraphError(
            f"The corpus {settings['corpus']} does not fit the design {design.name}. {error}"
        ) from None
