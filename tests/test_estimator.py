import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from samples import documents, write, write_files
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from avgraph import AvgraphError, StyleEncoder
from avgraph.text.cleaning import text_id

TEXTS = [write(0), write(0, 1), write(1), "Too short"]


@pytest.mark.parametrize(
    "check",
    [
        "estimator_cloneable",
        "estimator_repr",
        "estimator_tags_renamed",
        "valid_tag_types",
        "mixin_order",
        "parameters_default_constructible",
        "no_attributes_set_in_init",
        "do_not_raise_errors_in_init_or_set_params",
        "get_params_invariance",
        "set_params",
    ],
)
def test_the_estimator_checks_that_need_no_numeric_input(check):
    assert getattr(estimator_checks, f"check_{check}")("StyleEncoder", StyleEncoder()) is None


def test_a_frame_keeps_its_index():
    texts = pd.Series(TEXTS, index=[7, 3, 9, 1])
    encoder = StyleEncoder().set_output(transform="pandas")
    assert list(encoder.fit_transform(texts).index) == [7, 3, 9, 1]


def test_a_row_depends_on_its_text_alone_however_it_is_given():
    vectors = StyleEncoder().fit_transform(iter(TEXTS))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1, 0], abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]
    encoder = pickle.loads(pickle.dumps(clone(StyleEncoder()).fit(TEXTS[:1])))
    assert len(encoder.get_feature_names_out()) == vectors.shape[1]
    backwards = TEXTS[::-1]
    for given in (np.array(backwards), pd.Series(backwards), pd.DataFrame({"text": backwards})):
        assert (encoder.transform(given)[::-1] == vectors).all()


@pytest.mark.parametrize("given", ["One text", [None], np.array([["a", "b"]])])
def test_what_is_not_a_list_of_texts_is_refused(given):
    with pytest.raises(AvgraphError, match="text"):
        StyleEncoder().transform(given)


def test_in_a_pipeline(model):
    texts, authors = zip(
        *((r["text"], r["author"]) for r in documents(4, first_author=50)), strict=True
    )
    pipeline = make_pipeline(StyleEncoder(model), RidgeClassifier())
    assert cross_val_score(pipeline, texts, authors, cv=2).mean() > 0.9


def test_embed_writes_the_same_vectors(tmp_path, cli):
    write_files(tmp_path, {f"{number}.txt": text for number, text in enumerate(TEXTS)})
    output = tmp_path / "new/vectors.parquet"
    for _ in range(2):
        printed = cli("embed", tmp_path, "-o", output, "--model", "builtin")
    assert "too short: 3.txt" in printed.err
    table = pl.read_parquet(output)
    assert table["doc_id", "origin"].rows() == [
        (text_id(t), f"{n}.txt") for n, t in enumerate(TEXTS)
    ]
    assert (np.stack(table["vector"].to_numpy()) == StyleEncoder().transform(TEXTS)).all()


def test_embed_spares_its_input(tmp_path, cli):
    pl.DataFrame(documents(1, 2)).write_parquet(table := tmp_path / "corpus.parquet")
    for given in (table, tmp_path):
        assert "is also an input" in cli("embed", given, "-o", table, status=1).err
