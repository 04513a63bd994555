from job import job

from avgraph.attribution.building import build_model
from avgraph.attribution.dataset import Dataset
from avgraph.attribution.runs import Bench
from avgraph.devices import computing_on
from avgraph.settings import TagModelSettings
from avgraph.tokens.table import read_corpus_writings

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.network.batch_size") as device,
):
    data = Dataset.read(files.documents, files.split, files.lengths, settings["min_tokens"])
    model = build_model(
        Bench.read(data, files.parses, files.states, files.vectors, settings, device),
        read_corpus_writings(files.documents, files.tokens, data.doc_ids),
        whole_run=files.scores.parent,
        tag_model=(files.tag_weights, TagModelSettings(**settings["tag_model"])),
        keep_test_out=settings["test_corpus"] is not None,
        min_tokens=settings["min_tokens"],
        seed=settings["seed"],
        scores=files.tested,
    )
    model.save(files.model)
