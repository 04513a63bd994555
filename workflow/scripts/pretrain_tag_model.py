from job import job

from avgraph.papers.poster.dataset import Dataset
from avgraph.papers.poster.runs import pretrain_tag_model
from avgraph.papers.poster.settings import TagModelSettings
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.tag_model.width") as device,
):
    pretrain_tag_model(
        Dataset.read(files.documents, files.split, files.lengths, settings["min_tokens"]),
        files.parses,
        TagModelSettings(**settings["tag_model"]),
        snakemake.wildcards.order == "ordered",
        settings["seed"],
        device,
        files.weights.parent,
    )
