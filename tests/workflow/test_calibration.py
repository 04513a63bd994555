import json

import polars as pl
import pytest
from samples import documents, write, write_jsonl
from workflows import configure, jobs, new_project, snakemake

from avgraph import Verifier


@pytest.mark.slow
def test_other_corpora_calibrate_a_verifier_and_must_not_share_its_authors(tmp_path):
    settings = {"calibration": {"corpora": "kinds"}, "verifier": {"sittings": 1}}
    new_project(tmp_path, **settings)
    for kind, first in (("talk-pages", 100), ("letters", 200)):
        write_jsonl(tmp_path / f"kinds/{kind}.jsonl", documents(12, 4, 12, first))
    ran = jobs(tmp_path, "model")
    assert (ran["train_front"], ran["run_trials"], ran["fit_backend"]) == (1, 2, 1)
    trials = pl.read_parquet(tmp_path / "results/calibration/trials/letters.parquet")
    assert all(author.startswith("author2") for author in trials["author"])
    saved = json.loads((tmp_path / "results/model/model.json").read_text())
    assert saved["verifier"]["record"]["alone"]["kinds"] == 2
    verifier = Verifier.load(tmp_path / "results/model")
    own, other = (verifier.verify(write(300, 0, 12), write(a, 1, 12)) for a in (300, 301))
    assert own.log10_lr > other.log10_lr

    write_jsonl(tmp_path / "kinds/letters.jsonl", documents(12, 4, 12))
    configure(tmp_path, **settings)
    assert "must not hold authors of `corpus`" in snakemake(tmp_path, "model", succeeds=False)
