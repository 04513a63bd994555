from collections import Counter
from itertools import combinations

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import documents, write, write_jsonl, write_pan

from avgraph.base.errors import AvgraphError
from avgraph.corpus.folds import author_folds
from avgraph.corpus.frames import with_sides
from avgraph.corpus.ingest import ingest
from avgraph.corpus.records import Document
from avgraph.corpus.token_table import write_tokens
from avgraph.corpus.usable import stream_texts, usable_texts
from avgraph.lang.registry import open_language
from avgraph.papers.poster.settings import TextSplitSettings
from avgraph.papers.poster.split import split_texts
from avgraph.papers.siamese.pairs import CAVEATS, split_pairs
from avgraph.papers.siamese.sampling import PairRule, balanced_pairs
from avgraph.papers.siamese.settings import SplitSettings

PAPERS = {"authors": {"train": 47, "validation": 4, "test": 5}}


def prepare(folder, corpus, test=None):
    corpus, test = (
        write_jsonl(folder / f"{n}.jsonl", c) if isinstance(c, list) else c
        for n, c in enumerate((corpus, test))
    )
    ingest(corpus, test, folder)
    write_tokens(
        stream_texts(folder / "documents.parquet"),
        open_language(typesetting=True),
        folder / "tokens",
        folder / "lengths",
    )
    return usable_texts(
        folder / "documents.parquet", folder / "origins.parquet", folder / "lengths", 20
    )


def paired(folder, corpus, test=None, seed=0, **changes):
    usable, outputs = prepare(folder, corpus, test), (folder / "pairs", folder / "parts")
    settings = SplitSettings(**PAPERS | changes)
    notes = split_pairs(usable, folder / "given_pairs.parquet", settings, seed, *outputs)
    pairs = pl.read_parquet(folder / "pairs")
    for column in ("author", "discourse_type", "source", "text"):
        pairs = with_sides(pairs, folder / "documents.parquet", column)
    return pairs, " ".join(notes)


def test_the_split_is_disjoint_balanced_cross_type_and_seeded(tmp_path):
    pairs, notes = paired(tmp_path, documents(56, 4, 4))
    authors = authors_of(pairs)
    assert {name: len(found) for name, found in authors.items()} == {
        "train": 47,
        "validation": 4,
        "test": 5,
    }
    assert len(set.union(*authors.values())) == 56
    # Two letters and two essays make four same-author pairs for each author.
    assert dict(pairs.group_by("split").agg(pl.sum("same")).rows()) == {
        "train": 188,
        "validation": 16,
        "test": 20,
    }
    assert pairs["same"].mean() == 0.5
    assert (pairs["same"] == (pairs["author_a"] == pairs["author_b"])).all()
    assert (pairs["discourse_type_a"] != pairs["discourse_type_b"]).all()
    assert len(set(map(frozenset, pairs["doc_a", "doc_b"].rows()))) == len(pairs)
    assert "allows 376 balanced pairs" in notes
    assert pairs.equals(paired(tmp_path, documents(56, 4, 4))[0])
    assert not pairs.equals(paired(tmp_path, documents(56, 4, 4), seed=1)[0])


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xy")), max_size=12),
    st.integers(2, 60),
)
def test_the_largest_balanced_set_is_found(labels, limit):
    texts = [
        Document("", "", author, kind, doc_id=str(n)) for n, (author, kind) in enumerate(labels)
    ]
    allowed = [
        a.author == b.author
        for a, b in combinations(texts, 2)
        if a.discourse_type != b.discourse_type
    ]
    pairs = balanced_pairs(texts, [], limit, PairRule(True, True), "seed")
    assert len({frozenset(p[:2]) for p in pairs}) == 2 * min(
        sum(allowed), allowed.count(False), limit // 2
    )


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xyz")), max_size=14))
def test_matched_negatives_have_the_types_of_the_positives(labels):
    texts = [Document("", "", *label, doc_id=str(n)) for n, label in enumerate(labels)]

    def types(pairs, same):
        sides = ((labels[int(a)], labels[int(b)]) for a, b, *_ in pairs)
        return Counter(frozenset((a[1], b[1])) for a, b in sides if (a[0] == b[0]) == same)

    pairs = balanced_pairs(texts, [], 1000, PairRule(False, True), "seed", matched=True)
    every = list(combinations(range(len(texts)), 2))
    assert types(pairs, True) == types(pairs, False) == types(every, True) & types(every, False)
    assert len({frozenset(pair[:2]) for pair in pairs}) == len(pairs)


def authors_of(pairs):
    return {s: {*p["author_a"], *p["author_b"]} for (s,), p in pairs.group_by("split")}


def test_authors_can_be_listed_and_pairs_can_be_of_one_type(tmp_path):
    rows, names = documents(9, 4, 4), [f"author0{n}" for n in range(9)]
    pairs, notes = paired(tmp_path, rows, authors={"test": names[:3]}, same_type_pairs=True)
    assert authors_of(pairs)["test"] == set(names[:3])
    assert sorted(map(len, authors_of(pairs).values())) == [2, 3, 4]
    assert pairs["same"].sum() == 9 * 6
    assert "cross types" not in notes
    lists = {"train": names[:2], "validation": names[2:4], "test": names[4:6]}
    pairs, _ = paired(tmp_path, rows, authors=lists)
    assert authors_of(pairs) == {name: set(own) for name, own in lists.items()}
    for wrong, message in (
        ({"test": ["nobody"]}, "no usable text by nobody"),
        ({"test": names[:2], "train": names[1:4]}, "author01 twice"),
        ({"validation": names[:1]}, "validation authors have no balanced pairs"),
    ):
        with pytest.raises(AvgraphError, match=message):
            paired(tmp_path, rows, authors=wrong)


def test_a_table_of_pairs_is_the_split(tmp_path):
    rows = documents(6, 4, 4)
    drawn, _ = paired(tmp_path, rows)
    drawn.select("split", "doc_a", "doc_b").write_parquet(table := tmp_path / "mine.parquet")
    again, notes = paired(tmp_path, rows, seed=1, pairs=str(table))
    assert again.equals(drawn)
    assert "flatters" not in notes

    pan = write_pan(tmp_path / "pan", [(rows[n], rows[n + 1]) for n in range(8)])
    table = tmp_path / "mine.csv"
    table.write_text(
        "\ufeffSplit,ID\r\ntrain,p0\r\ntrain,p3\r\nvalidation,p7\r\nValidation, p6\r\n"
    )
    pairs, notes = paired(tmp_path, pan, pairs=str(table))
    assert pairs["same"].to_list() == [True, False, False, True]
    assert CAVEATS["listed_authors"] in notes
    for text, message in (
        ("split,id\ntrain,p99", "row 1 .* names 'p99'"),
        ("split,id\ndev,p0", "the split 'dev'"),
        ("split,id\ntrain,p0", "one by two"),
        ("part,id\ntrain,p0", "the column `split`"),
    ):
        table.write_text(text)
        with pytest.raises(AvgraphError, match=message):
            paired(tmp_path, pan, pairs=str(table))


def test_given_pairs_come_first():
    texts = [Document("", "", "ab"[n // 4], None, doc_id=str(n)) for n in range(8)]
    given_pairs = [("0", "1", True), ("0", "7", False), ("0", "elsewhere", False)]
    assert balanced_pairs(texts, given_pairs, 2, PairRule(False, True), "seed") == given_pairs[:2]


def test_short_and_contested_texts_are_left_out_and_untyped_corpora_say_so(tmp_path):
    rows = [row | {"discourse_type": None} for row in documents(6, 3, 4)]
    extra = [
        {"author": "author00", "text": "Five words are too few"},
        rows[0] | {"author": "author05"},
    ]
    pairs, notes = paired(tmp_path, rows + extra)
    assert not {row["text"] for row in extra} & {*pairs["text_a"], *pairs["text_b"]}
    assert "1 text under 20 tokens, left out of training: 0.jsonl, line 19" in notes
    assert "need not cross types" in notes


def test_a_test_corpus_keeps_its_own_pairs_and_its_texts_leave_training(tmp_path):
    rows, short = documents(6, 4, 4), {"author": "z", "discourse_type": "note", "text": "Hi"}
    test = write_pan(tmp_path / "test", [(rows[0], short), (short, rows[0]), (rows[0], rows[5])])
    pairs, notes = paired(tmp_path, rows, test)
    assert pairs.filter(split="test")["same"].to_list() == [False, False]
    trained = pairs.filter(pl.col("split") != "test")
    assert not {"author00", "author01"} & {*trained["author_a"], *trained["author_b"]}
    assert "Dropped 1 given pair" in notes


def test_a_test_corpus_of_other_authors_changes_no_training_pair(tmp_path):
    rows = documents(12, 4, 4)
    alone = paired(tmp_path, rows)[0]
    beside, notes = paired(tmp_path, rows, documents(3, 4, 4, first_author=40))
    assert alone.filter(pl.col("split") != "test").equals(beside.filter(pl.col("split") != "test"))
    assert set(beside.filter(split="test")["author_a"]) == {"author40", "author41", "author42"}
    assert "2 authors of `corpus`" in notes


@pytest.mark.parametrize("typed", [False, True])
def test_no_same_author_pair_lies_within_a_source(tmp_path, typed):
    rows = [
        row | {"source": f"book{n // 3 if n < 48 else row['author']}"}
        for n, row in enumerate(documents(10, 6, 4))
    ]
    rows = rows if typed else [row | {"discourse_type": None} for row in rows]
    pairs, notes = paired(tmp_path, rows)
    same = pairs.filter("same")
    assert same["split"].n_unique() == 3
    assert (same["source_a"] != same["source_b"]).all()
    assert "within one" not in notes


def test_where_the_corpus_allows_no_other_pair_that_is_said(tmp_path):
    rows = [row | {"source": row["author"]} for row in documents(9, 4, 4)]
    notes = paired(tmp_path, rows[:28], rows[28:])[1]
    assert all(CAVEATS[key] in notes for key in ("corpus", "test_corpus"))


def test_a_corpus_in_another_language_is_not_taken_for_english(tmp_path):
    german = (
        "Am Morgen ging der alte Lehrer über die Brücke, weil er den Markt noch vor dem Regen "
        "erreichen wollte. Niemand hatte ihm gesagt, dass die Läden heute geschlossen bleiben {}."
    )
    rows = [{"author": str(n), "text": german.format(n)} for n in range(5)] + documents(1, 1)
    with pytest.raises(AvgraphError, match="Set `language: de`"):
        prepare(tmp_path, rows)


@pytest.mark.parametrize("rows", [documents(5, 4, 4), documents(12, 1, 4), documents(12, 4, 1)[:1]])
def test_too_little_to_train_on(tmp_path, rows):
    with pytest.raises(AvgraphError, match="training needs 6"):
        paired(tmp_path, rows)


def test_folds_take_the_authors_in_turn():
    texts = [Document("", "", f"{n // 6:02d}", "xyz"[n % 3], doc_id=str(n)) for n in range(72)]
    folds = author_folds(texts, 4)
    assert sorted({texts[row].author for row in folds[1]}) == ["01", "05", "09"]


def text_split(folder, corpus, test_corpus=None, **settings):
    usable = prepare(folder, corpus, test_corpus)
    notes = split_texts(
        usable, folder / "documents.parquet", TextSplitSettings(**settings), 0, folder / "s"
    )
    return pl.read_parquet(folder / "s").join(
        pl.read_parquet(folder / "documents.parquet"), "doc_id"
    ), notes


def test_attribution_keeps_sources_and_near_duplicates_together(tmp_path):
    rows = [row | {"source": f"book{n // 2}"} for n, row in enumerate(documents(3, 12, 10))]
    copies = [row | {"text": row["text"] + " The end.", "source": None} for row in rows]
    split, notes = text_split(tmp_path, rows + copies)
    assert split.group_by("author", "split").len().height == 9
    for key in (pl.col("source").fill_null(pl.col("doc_id")), pl.col("text").str.head(200)):
        assert split.group_by(key).agg(pl.n_unique("split"))["split"].max() == 1
    assert notes[0].startswith("0 of")


def test_the_official_split_reports_leaks_and_strangers_and_can_be_pooled(tmp_path):
    rows = documents(2, 9, 10)
    test = [rows[0] | {"text": rows[0]["text"] + " More."}, {"author": "new", "text": write(99)}]
    split, notes = text_split(tmp_path, rows, test)
    assert len(split.filter(split="test")) == 2
    assert notes[0].startswith("1 of 2 test texts (50.0%)")
    assert notes[1].endswith("count as wrong: new.")
    assert len(text_split(tmp_path, rows, test, pool=True, test=0.5)[0].filter(split="test")) == 10
