from job import job

from avgraph.papers.poster.dataset import Dataset
from avgraph.papers.poster.runs import Bench, train_variant
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.network.batch_size") as device,
):
    data = Dataset.read(files.documents, files.split, files.lengths, settings["min_tokens"])
    bench = Bench.read(data, files.parses, *files.states, files.vectors, settings, device)
    variant, seed = snakemake.wildcards.variant, int(snakemake.wildcards.seed)
    train_variant(bench, variant, seed, files.scores.parent)
