from job import job

from avgraph.papers.poster.encoder import encode_shard
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.encoder.precision") as device,
):
    name, precision = settings["encoder"]["name"], settings["encoder"]["precision"]
    encode_shard(files.documents, files.parses, name, precision, device, files.vectors)
