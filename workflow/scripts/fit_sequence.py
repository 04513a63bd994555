from pathlib import Path

from job import job

from avgraph.base.files import write_json
from avgraph.base.progress import track
from avgraph.corpus.layouts import read_authored
from avgraph.training.sequence import fit_sequence
from avgraph.training.sequence_trials import Trials
from avgraph.training.settings import SequenceSettings

with job(snakemake) as (files, settings):
    sequence = SequenceSettings(**settings["sequence"])
    maker = Trials(settings["seed"])
    trials = list(maker.of_threads(Path(str(sequence.threads)).expanduser()))
    for corpus, counts in track(sequence.corpora.items(), "Making up texts"):
        trials += maker.of_kind(read_authored(Path(corpus).expanduser()).documents, counts)
    write_json(files.fitted, fit_sequence(trials).model_dump(mode="json"))
