from job import job

from avgraph.corpus.token_table import tokens_of
from avgraph.corpus.usable import has_test_corpus
from avgraph.papers.poster.building import build_model
from avgraph.papers.poster.dataset import Dataset
from avgraph.papers.poster.encoder import SentenceEncoder
from avgraph.papers.poster.runs import Bench
from avgraph.papers.poster.settings import TagModelSettings
from avgraph.training.devices import computing_on

with (
    job(snakemake) as (files, settings),
    computing_on(settings["device"], "attribution.network.batch_size") as device,
):
    data = Dataset.read(files.documents, files.split, files.lengths, settings["min_tokens"])
    model = build_model(
        Bench.read(data, files.parses, files.states, files.vectors, settings, device),
        SentenceEncoder(settings["encoder"]["name"], *files.fine_tuned),
        tokens_of(dict(zip(data.doc_ids, data.texts, strict=True)), files.tokens),
        whole_run=files.scores.parent,
        tag_model=(files.tag_weights, TagModelSettings(**settings["tag_model"])),
        keep_test_out=has_test_corpus(files.origins),
        min_tokens=settings["min_tokens"],
        seed=settings["seed"],
        scores=files.tested,
    )
    model.save(files.model)
