from avgraph.corpus import tables
from avgraph.papers.poster.schemas import AUTHOR_SCORES
from avgraph.papers.poster.scoring import score_methods


def test_attribution_counts_strangers_and_unanswered_texts_as_wrong(tmp_path):
    authors = {"1": "a", "2": "a", "3": "stranger", "4": "b"}
    scores = [
        ("test", i, author, float(author == best))
        for i, best in zip("123", "aca", strict=True)
        for author in "abc"
    ]
    tables.write_rows(
        tmp_path / "d", tables.DOCUMENTS, ((i, a, None, None, "") for i, a in authors.items())
    )
    tables.write_rows(tmp_path / "s", tables.PARTS, ((i, "test") for i in authors))
    tables.write_rows(tmp_path / "m/seed0/scores", AUTHOR_SCORES, scores)
    score_methods([tmp_path / "m/seed0/scores"], tmp_path / "d", tmp_path / "s", tmp_path / "out")
    assert dict(tables.read_rows(tmp_path / "out", "metric", "value")) == {
        "accuracy": 0.25,
        "macro_f1": 0.5 / 3,
    }
