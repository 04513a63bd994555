import csv
import io
import json
import re

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import documents, write_files, write_jsonl, write_pan

from avgraph.base.errors import AvgraphError
from avgraph.corpus.ingest import ingest
from avgraph.corpus.layouts import read_authored, read_problems, read_texts

ROWS = [
    {"author": "007", "discourse_type": "letter", "text": 'The café, she said; "yes".\nAnd so on.'},
    {"author": "007", "discourse_type": "essay", "text": "A second text."},
    {"author": "7", "discourse_type": "letter", "text": "=1+1 is what a third one says."},
    {"author": "Zoë 50%_&", "discourse_type": "essay", "text": "And a fourth."},
]
EXPECTED = sorted(tuple(row.values()) for row in ROWS)
PAIRS = [ROWS[:2], ROWS[1:3], ROWS[2:]]


def found(path):
    return sorted((d.author, d.discourse_type, d.text) for d in read_authored(path).documents)


def table(delimiter=",", header=tuple(ROWS[0]), above="", between=""):
    text = io.StringIO()
    for row in [header, *(row.values() for row in ROWS)]:
        csv.writer(text, delimiter=delimiter).writerow(row)
        text.write(between)
    return above + text.getvalue()


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("discourse_types", ("pairs", "truth")),
        ("discourse_type", ("pairs", "truth")),
        ("fandoms", ("pan20-small", "pan20-small-truth")),
    ],
)
def test_pan_folders_are_joined_by_id_however_they_were_saved(tmp_path, key, names):
    folder = write_pan(tmp_path / "my corpüs [1]", PAIRS, key, names)
    truth = folder / f"{names[1]}.jsonl"
    backwards = reversed(truth.read_text().splitlines())
    truth.write_bytes("\r\n\r\n".join(backwards).encode("utf-8-sig"))
    assert found(folder) == EXPECTED
    assert [problem.same for problem in read_authored(folder).problems] == [True, False, False]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table()),
        ("a.CSV", table(";", above="sep=;\r\n")),
        ("a.csv", table(header=(" Author ", "Discourse Type", "TEXT"))),
        ("a.csv", table(";", above="Letters, by author;;\r\n;;\r\n", between=";;\r\n\r\n")),
        ("a.csv", table(above="text\r\n").encode("utf-8-sig")),
        ("a.csv", table().encode("cp1252")),
        ("a.tsv", table("\t").encode("utf-16")),
        ("a.jsonl", "\n\n".join(json.dumps({k.upper(): v for k, v in r.items()}) for r in ROWS)),
    ],
)
def test_tables_read_alike(tmp_path, name, content):
    write_files(tmp_path, {name: content})
    assert found(tmp_path / name) == found(tmp_path) == EXPECTED


def test_parquet_and_unquoted_tabs(tmp_path):
    pl.DataFrame(ROWS).rename({"author": "Author"}).write_parquet(tmp_path / "a.parquet")
    assert found(tmp_path / "a.parquet") == EXPECTED
    write_files(tmp_path, {"a.tsv": 'author\ttext\n1\t"Go," he said.\n'})
    assert found(tmp_path / "a.tsv") == [("1", None, '"Go," he said.')]


def test_author_folders_skip_litter_and_name_what_else_they_skip(tmp_path):
    files = {f"{r['author']}/{r['discourse_type']}/a.TXT": r["text"] + "\r\n" for r in ROWS}
    litter = [".DS_Store", "7/Thumbs.db", "7/._a.txt", "7/~$a.docx", "__MACOSX/7/a.txt"]
    write_files(tmp_path, files | dict.fromkeys([*litter, "7/photo.jpg", "README.txt"], "x"))
    (tmp_path / "7" / "loop").symlink_to(tmp_path)
    assert found(tmp_path) == EXPECTED
    (note,) = read_authored(tmp_path).notes
    assert "2 files" in note
    assert "7/photo.jpg, README.txt" in note


def test_stylos_names_and_its_two_sets(tmp_path):
    names = ["primary_set/Ash_a_b", "primary_set/Ash_c", "primary_set/Elm_a", "secondary_set/Elm_z"]
    write_files(tmp_path / "stylo", {f"{name}.txt": name for name in names})
    assert [author for author, *_ in found(tmp_path / "stylo/primary_set")] == ["Ash", "Ash", "Elm"]
    assert len(found(tmp_path / "stylo")) == 4
    ingest(tmp_path / "stylo", None, tmp_path)
    origins = pl.read_parquet(tmp_path / "origins.parquet").filter(corpus="test")
    assert origins["author", "origin"].rows() == [("Elm", "Elm_z.txt")]


@pytest.mark.parametrize("name", ["list.mbox", "Inbox"])
def test_a_mailbox_is_a_corpus_by_sender_and_the_workflow_takes_own_words(tmp_path, name):
    letters = [
        ("Ann <ANN@example.org>", "Plans", "We sail at noon.\n>From here it is far."),
        ("bob at example.org (Bob)", "Re: Plans", "So soon?\n\n> We sail at noon."),
        ("ann@example.org", "Empty", ""),
    ]
    form = "From x Mon May 14 16:39:00 2001\nFrom: {}\nSubject: {}\n\n{}\n\n"
    box = write_files(tmp_path, {name: "".join(form.format(*row) for row in letters)}) / name
    assert "Skipped 1 message" in " ".join(notes := ingest(box, None, tmp_path / "out"))
    assert "5 of quoted or forwarded mail" in notes[-1]
    assert pl.read_parquet(tmp_path / "out/documents.parquet")[
        "author", "source", "text"
    ].rows() == [
        ("ann@example.org", "plans", "We sail at noon.\nFrom here it is far."),
        ("bob@example.org", "plans", "So soon?"),
    ]


def test_pans_texts_stay_as_they_are(tmp_path):
    reply = ROWS[0] | {"text": "Yes.\n> Will you come?"}
    ingest(write_pan(tmp_path / "pan", [[reply, ROWS[1]]]), None, tmp_path)
    assert reply["text"] in pl.read_parquet(tmp_path / "documents.parquet")["text"]


def test_old_pan_folders_are_problems_but_cannot_be_trained_on(tmp_path):
    names = ["EN1/known01.txt", "EN1/known02.txt", "EN1/unknown.txt", "truth.txt"]
    write_files(tmp_path, {name: f"\ufeff{name}" for name in names})
    (problem,) = read_problems(tmp_path).problems
    assert (problem.id, len(problem.known), problem.questioned.text) == ("EN1", 2, names[2])
    with pytest.raises(AvgraphError, match="needs author ids"):
        read_authored(tmp_path)


PAIR = '{"id": "p9", "pair": ["a", "b"]}\n'
TRUTH = '{"id": "p9", "same": false, "authors": ["x", "y"]}\n'


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"pairs.jsonl": PAIR * 2, "truth.jsonl": TRUTH}, "pairs.jsonl, line 2: id p9 is also"),
        ({"pairs.jsonl": PAIR, "truth.jsonl": TRUTH * 2}, "truth.jsonl, line 2: id p9 is also"),
        ({"pairs.jsonl": PAIR, "truth.jsonl": ""}, "(id p9): the truth file has no line"),
        ({"pairs.jsonl": PAIR, "truth.jsonl": TRUTH.replace("y", "x")}, "(id p9): `same` is false"),
        ({"pairs.jsonl": PAIR}, "has no truth file"),
        ({"pairs.jsonl": PAIR[:-9], "truth.jsonl": TRUTH}, "line 1: this is not JSON"),
        ({"pairs.jsonl": PAIR.encode("utf-16"), "truth.jsonl": TRUTH}, "Save the file as UTF-8"),
        ({"a.jsonl": '{"a":' * 101 + "1" + "}" * 101}, "limit of 100 deep"),
        ({"a.jsonl": "[" * 100_000}, "limit of 100 deep"),
        ({"a.jsonl": '{"author": "x", "text": 5}'}, "line 1: a text must be a string"),
        ({"a.csv": "name,words\nx,y"}, "Name the columns"),
        ({"a.csv": "author,text\nx,one, two"}, "line 2: there are more cells"),
        ({"a.csv": "author,text,\nx,one, two"}, "line 2: there are more cells"),
        ({"a.csv": 'author,text\nx,"open\ny,b'}, "line 2: the quotes do not match"),
        ({"a.csv": "author,text\nx,a\n,b"}, "line 3: the author is blank"),
        ({"a.csv": "author,text,Text\nx,a,b"}, "two columns are named `text`"),
        ({"a.tsv": 'author\ttext\na\t"Open\nb\tOne\nc\tShut"'}, "line 2: a quotation mark"),
        ({"a.parquet": "PAR1"}, "is not Parquet"),
        ({"C50train/a/1.txt": "a", "C50test/a/1.txt": "b"}, "`test_corpus: "),
        ({"1.txt": "a", "2.txt": "b"}, "names no authors"),
        ({"photo.jpg": "a"}, "AUTHOR/TYPE/*.txt"),
    ],
)
def test_a_broken_corpus_gets_its_cause(tmp_path, files, message):
    with pytest.raises(AvgraphError, match=re.escape(message)):
        read_authored(write_files(tmp_path, files))


def test_a_line_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.jsonl").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(AvgraphError, match="64 MB"):
        read_authored(tmp_path)


def test_a_label_typed_in_two_ways_is_named(tmp_path):
    write_files(tmp_path, {"a.csv": "author,discourse_type,text\nx,essay,a\ny,Essay.,b"})
    (note,) = read_authored(tmp_path).notes
    assert "'Essay.' and 'essay'" in note


def test_reference_texts_need_no_authors(tmp_path):
    write_files(tmp_path, {"plain/1.txt": "a", "plain/2.txt": "b", "t.csv": "text\na\nb"})
    for path in ("plain", "t.csv"):
        assert [document.text for document in read_texts(tmp_path / path).documents] == ["a", "b"]


def test_documents_are_distinct_and_do_not_depend_on_the_order_of_rows(tmp_path):
    rows = documents(3, 2, 2)
    rows += [rows[0], rows[1] | {"author": "author02"}]
    test = write_jsonl(tmp_path / "test.jsonl", rows[4:5])
    for name, order in (("a", rows), ("b", rows[::-1])):
        notes = ingest(write_jsonl(tmp_path / f"{name}.jsonl", order), test, tmp_path / name)
        for part, note in zip(
            ("1 repeated", "two authors", "1 author", "1 text"), notes, strict=True
        ):
            assert part in note
    a, b = (pl.read_parquet(tmp_path / name / "documents.parquet") for name in "ab")
    assert a.equals(b)
    assert a.columns == ["doc_id", "author", "discourse_type", "source", "text"]
    assert len(a) == 6


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(codec=None)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)
KEYS = ["id", "pair", "same", "authors", "fandoms", "sources", "author", "text"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.sampled_from(KEYS), VALUES)
def test_any_value_in_any_field_is_read_or_explained(tmp_path, key, value):
    row = json.loads(PAIR) | json.loads(TRUTH) | {key: value}
    for name in ("pairs", "truth"):
        write_jsonl(tmp_path / "pan" / f"{name}.jsonl", [row])
    write_jsonl(tmp_path / "rows.jsonl", [{"author": "x", "text": "a", key: value}])
    for path in (tmp_path / "pan", tmp_path / "rows.jsonl"):
        try:
            ingest(path, None, tmp_path / "out")
        except AvgraphError as error:
            message = str(error)
        else:
            assert pl.read_parquet(tmp_path / "out/documents.parquet")["author"].null_count() == 0
            continue
        assert path.name in message
