import os

from job import job

from avgraph.papers.siamese.runs import Run, Workbench
from avgraph.papers.siamese.settings import Cell, TrainingSettings
from avgraph.planning.ledger import RETIRED
from avgraph.planning.reruns import AFRESH
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "training.batch_size") as device,
):
    bench = Workbench(files.nodes, files.edges, files.pairs, files.lengths, settings["min_tokens"])
    training = TrainingSettings(**settings["training"])
    run = Run(files.predictions.parent, Cell(**settings["cell"]), training, settings["seed"])
    earlier = [run.folder, *(files.results / RETIRED).glob(f"runs/*/{run.folder.name}")]
    fingerprint = bench.fingerprint(settings["digest"])
    if AFRESH in os.environ or not run.recover(earlier, fingerprint):
        bench.train(run, device, fingerprint, settings["corpus_digest"])
    bench.predict(run, device)
