from job import job

from avgraph.attribution.dataset import Dataset
from avgraph.attribution.runs import pretrain_tag_model
from avgraph.devices import computing_on
from avgraph.settings import TagModelSettings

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
