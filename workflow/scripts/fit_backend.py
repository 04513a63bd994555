from pathlib import Path

from job import job

from avgraph.base.files import write_json
from avgraph.corpus.layouts import read_answered
from avgraph.corpus.usable import usable_texts, verifiers_texts, with_texts
from avgraph.models.verifier_files import load_verifier, save_verifier
from avgraph.training.columns import as_columns, read_trials
from avgraph.training.kind_space import fit_kind_space
from avgraph.training.settings import VerifierSettings
from avgraph.training.trials import imitation_trials
from avgraph.training.verifier import calibrated, fit_backends

with job(snakemake) as (files, settings):
    verifier = VerifierSettings(**settings["verifier"])
    usable = usable_texts(files.documents, files.origins, files.lengths, settings["min_tokens"])
    learnt = verifiers_texts(usable, verifier.max_texts, settings["seed"]).main
    model = load_verifier(files.front.with_suffix(""))
    trials = read_trials(files.trials)
    imitated = None
    if folder := settings["imitations"]:
        problems = read_answered(Path(folder).expanduser())
        imitated = as_columns(list(imitation_trials(model.front, problems)))
    own, portable = fit_backends(model, trials, imitated, verifier)
    save_verifier(calibrated(model, own, trials, learnt, settings["corpus"]), files.model)
    write_json(files.portable, portable.model_dump(mode="json"))
    kinds = fit_kind_space(with_texts(learnt, files.documents), model.language, settings["seed"])
    write_json(files.kinds, kinds.model_dump(mode="json"))
