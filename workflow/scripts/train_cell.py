from job import job

from avgraph.papers.siamese.packing import GraphArrays
from avgraph.papers.siamese.settings import Cell, TrainingSettings
from avgraph.papers.siamese.training import train_run
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "training.batch_size") as device,
):
    train_run(
        GraphArrays.read(files.nodes, files.edges),
        files.pairs,
        files.lengths,
        settings["min_tokens"],
        Cell.named(f"{snakemake.wildcards.kind}-{snakemake.wildcards.architecture}"),
        TrainingSettings(**settings["training"]),
        int(snakemake.wildcards.seed),
        device,
        files.weights.parent,
    )
