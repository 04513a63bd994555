from job import job

from avgraph.papers.poster.checkpoint import Checkpoint
from avgraph.papers.poster.dataset import Dataset
from avgraph.papers.poster.encoder import SentenceEncoder
from avgraph.papers.poster.runs import Bench, fine_tune
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.network.batch_size") as device,
):
    inputs = [files.documents, files.split, *files.parses, files.states]
    checkpoint = Checkpoint.within(files.losses.parent, settings["digest"], inputs)
    data = Dataset.read(files.documents, files.split, files.lengths, settings["min_tokens"])
    bench = Bench.read(data, files.parses, files.states, [], settings, device)
    encoder = SentenceEncoder(bench.encoder.name)
    fine_tune(bench, encoder, settings["seed"], checkpoint, settings["corpus_digest"])
    checkpoint.remove()
