from pathlib import Path

from job import job

from avgraph.base.files import write_json
from avgraph.base.progress import track
from avgraph.corpus.layouts import read_authored
from avgraph.models.builtin import builtin_model
from avgraph.training.sequence import fit_sequence
from avgraph.training.sequence_trials import Trials, trials_of_kind
from avgraph.training.settings import SequenceSettings

with job(snakemake) as (files, settings):
    sequence = SequenceSettings(**settings["sequence"])
    maker = Trials(builtin_model(), settings["seed"])
    trials = list(maker.of_threads(Path(str(sequence.threads)).expanduser()))
    for corpus, counts in sequence.corpora.items():
        texts = read_authored(Path(corpus).expanduser()).documents
        made_up = trials_of_kind(texts, counts, settings["seed"])
        trials += track(made_up, f"Making up texts from {Path(corpus).name}")
    write_json(files.fitted, fit_sequence(trials).model_dump(mode="json", exclude_defaults=True))
