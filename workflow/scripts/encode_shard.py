from job import job

from avgraph.papers.poster.encoder import SentenceEncoder, encode_shard
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.encoder.precision") as device,
):
    encoder = SentenceEncoder(settings["encoder"]["name"], *files.fine_tuned)
    precision = settings["encoder"]["precision"]
    encode_shard(files.documents, files.parses, encoder, precision, device, files.vectors)
