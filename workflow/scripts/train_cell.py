from job import job

from avgraph.base.progress import track
from avgraph.papers.siamese.runs import Workbench
from avgraph.papers.siamese.settings import TrainingSettings
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "training.batch_size") as device,
):
    bench = Workbench(files.nodes, files.edges, files.pairs, files.lengths, settings["min_tokens"])
    training = TrainingSettings(**settings["training"])
    for weights in track(files.weights, "Runs"):
        bench.train(weights.parent, training, device, snakemake.params.corpus)
