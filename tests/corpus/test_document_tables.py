import bz2
import csv
import gzip
import io
import json
import lzma
import re
from datetime import datetime

import openpyxl
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import write, write_files, zipped

from avgraph.base.errors import AvgraphError
from avgraph.corpus.layouts import is_table, read_authored, read_texts

ROWS = [("007", 'She said "no", twice;\n1.\tEggs'), ("7", "Café prices, 3–5."), ("Zoë", "A third.")]
HEADER = ("author", "text")


def found(path, **options):
    return [(d.author, d.text) for d in read_authored(path, **options).documents]


def saved(folder, name, content):
    return write_files(folder, {name: content}) / name


def delimited(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue().encode()


def json_lines(rows=ROWS, header=HEADER):
    return "\n".join(json.dumps(dict(zip(header, row, strict=True))) for row in rows).encode()


def parquet(rows=ROWS, header=HEADER, **options):
    file = io.BytesIO()
    pq.write_table(pa.table(list(map(list, zip(*rows, strict=True))), header), file, **options)
    return file.getvalue()


def workbook(rows=ROWS, header=HEADER, **other_sheets):
    book = openpyxl.Workbook()
    for title, lines in {**other_sheets, "Texts": [["My texts"], [], header, *rows]}.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


WRITERS = {"csv": delimited, "ndjson": json_lines, "parquet": parquet, "xlsx": workbook}
PACKERS = {"": bytes, ".gz": gzip.compress, ".XZ": lzma.compress, ".bz2": bz2.compress}


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_reads_alike_however_it_is_packed(tmp_path, suffix):
    content = WRITERS[suffix]()
    files = {f"a.{suffix}{ending}": pack(content) for ending, pack in PACKERS.items()}
    members = {f"my/a.{suffix}": content, f"__MACOSX/my/._a.{suffix}": "x", "README.md": "x"}
    files["a.zip"] = zipped(members)
    for number, (name, packed) in enumerate(files.items()):
        path = saved(tmp_path / str(number), name, packed)
        assert is_table(path)
        assert found(path) == found(path.parent) == ROWS


@pytest.mark.parametrize("suffix", WRITERS)
def test_own_column_names_and_plurals(tmp_path, suffix):
    rows = [(*row, "x", "a book") for row in ROWS]
    content = WRITERS[suffix](rows, ("Written by", "body", "author", "Sources"))
    path = saved(tmp_path, f"a.{suffix}", content)
    with pytest.raises(AvgraphError, match="the setting `columns`"):
        read_authored(path)
    columns = {"author": "written_by", "text": "Body"}
    assert found(path, columns=columns) == ROWS
    corpus = read_texts(path, columns=columns)
    assert {document.source for document in corpus.documents} == {"a book"}
    assert corpus.notes == [f"These columns of a.{suffix} are not used: author."]
    with pytest.raises(AvgraphError, match="no column `genre`"):
        read_authored(path, columns=columns | {"discourse_type": "genre"})
    with pytest.raises(AvgraphError, match="has no key genre"):
        read_authored(path, columns={"genre": "body"})


@pytest.mark.parametrize("suffix", ["ndjson", "parquet"])
def test_a_list_of_authors_is_no_author(tmp_path, suffix):
    content = WRITERS[suffix]([(["Ann", "Bob"], "Words.")], ("authors", "text"))
    corpus = read_texts(saved(tmp_path, f"a.{suffix}", content))
    assert corpus.documents[0].author is None
    assert "not used: authors" in corpus.notes[0]


@pytest.mark.parametrize("rare", ["don´t, 3–5", "½ cup", "€5", "it’s", "20°"])
def test_a_spreadsheets_code_page_with_one_rare_sign(tmp_path, rare):
    rows = [("Ann", f"I said {rare} to him."), ("Bob", write(1, 0, 5))]
    assert found(saved(tmp_path, "a.csv", delimited(rows).decode().encode("cp1252"))) == rows


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tsv", 'author\ttext\nA\t"Buy:\n-\ttea\n2\tbuns"', [("A", "Buy:\n-\ttea\n2\tbuns")]),
        ("a.tsv", 'author\ttext\nA\t"Hi\nTea\tten\nBye"', [("A", "Hi\nTea\tten\nBye")]),
        ("a.tsv", '"author"\t"text"\n"A"\t"Hi\nTea\tten"', [("A", "Hi\nTea\tten")]),
        ("a.tsv", '"author"\t"text"\n"A"\t"\\"No\\" in C:\\new"', [("A", '"No" in C:\\new')]),
        ("a.csv", '"author","text"\n"A","\\"No\\", I said"', [("A", '"No", I said')]),
        ("a.tsv", '"author"\t"text"\n"1"\t"A"\t"x"\n"2"\t"B"\t"y"', [("A", "x"), ("B", "y")]),
        ("a.tsv", "author\ttext\n1\tA\tx\n2\tB\ty", [("A", "x"), ("B", "y")]),
        ("a.csv", '"","author","text"\n"1","NA","NA, ""NA"""', [("NA", 'NA, "NA"')]),
        ("a.csv", 'author,text\nA,x\n\ufeff"text","id","Author"\ny,1,B', [("A", "x"), ("B", "y")]),
        ("a.csv", "\ufeffauthor,text\nA,x\n\ufeffauthor,text\nB,y", [("A", "x"), ("B", "y")]),
    ],
)
def test_what_pandas_r_and_cat_write(tmp_path, name, content, expected):
    assert found(saved(tmp_path, name, content)) == expected


def test_only_a_bare_na_is_missing(tmp_path):
    path = saved(tmp_path, "a.csv", '"author","source","text"\n"NA",NA,"x"\nNA,"NA",NA\nNA,NA,NA')
    rows = [(d.author, d.source, d.text) for d in read_texts(path).documents]
    assert rows == [("NA", None, "x"), (None, "NA", "")]


def test_a_cell_that_says_text_makes_no_header(tmp_path):
    path = saved(tmp_path, "a.csv", "kind,text\ntext,One.\ntext,Two.")
    assert [document.text for document in read_texts(path).documents] == ["One.", "Two."]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.sampled_from([*'a"\\,;\t\n ', "NA"])), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_quoting(tmp_path, texts, delimiter):
    rows = [("NA", f"<{''.join(text)}>") for text in texts]
    content = delimited(rows, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    assert found(saved(tmp_path, "a.csv", content)) == rows


def test_excels_cells_are_read_as_they_are_shown(tmp_path):
    rows = [(7, "One_x000D_\nline.", datetime(2020, 1, 2)), (7.0, "Two.", 1.5), ("x", None)]
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows, (*HEADER, "source"), Notes=[["Hi"]])))
    book["Texts"]["A4"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    assert [(d.author, d.text, d.source) for d in read_authored(tmp_path).documents] == [
        ("007", "One\nline.", "2020-01-02"),
        ("7", "Two.", "1.5"),
        ("x", "", None),
    ]


@pytest.mark.parametrize("codec", ["snappy", "zstd", "gzip", "brotli", "lz4"])
def test_parquet_shards_are_one_table(tmp_path, codec):
    files = {"README.md": "x", "data/_SUCCESS": ""}
    for number, row in enumerate(ROWS):
        files[f"data/train-{number:05}-of-00003.parquet"] = parquet([row], compression=codec)
    assert found(write_files(tmp_path, files)) == ROWS
    assert read_authored(tmp_path).documents[1].origin == "data/train-00001-of-00003.parquet, row 1"


def test_parquets_partitions_and_types(tmp_path):
    frame = pl.DataFrame(ROWS, list(HEADER), orient="row")
    pq.write_to_dataset(frame.to_arrow(), tmp_path / "parts", ["author"])
    assert found(tmp_path / "parts") == ROWS
    typed = frame.with_columns(
        pl.col("author").cast(pl.Categorical), source=pl.date(2020, 1, 2), discourse_type=None
    )
    typed.write_parquet(tmp_path / "a.parquet")
    assert found(tmp_path / "a.parquet") == ROWS
    assert read_authored(tmp_path / "a.parquet").documents[0].source == "2020-01-02"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": delimited(), "b.csv": delimited()}, "several tables (a.csv, b.csv). Name one"),
        ({"train-0.parquet": parquet(), "test-0.parquet": parquet()}, "several tables"),
        ({"a.zip": zipped({"a.csv": "", "b.tsv": ""})}, "several tables (a.csv, b.tsv)"),
        ({"a.xlsx": workbook(More=[HEADER, ROWS[0]])}, "several sheets (More, Texts)"),
        ({"a.xlsx": workbook([("x", "#NAME?")])}, "row 4: a cell holds the error #NAME?"),
        ({"a.xlsx": workbook([("x", "a" * 32_767)])}, "row 4: Excel has cut the text"),
        ({"a.xlsx": workbook()[:-99]}, "a.xlsx is damaged"),
        ({"a.xlsx": b"\xd0\xcf\x11\xe0"}, "locked with a password"),
        ({"a.csv.gz": gzip.compress(delimited())[:-9]}, "a.csv.gz is damaged"),
        ({"a.jsonl.xz": json_lines()}, "a.jsonl.xz is damaged"),
        ({"a.csv.zip": b"PK"}, "a.csv.zip is damaged"),
        ({"a.parquet": parquet()[:40] + parquet()[90:]}, "a.parquet is damaged"),
        ({"a.csv": "author,text\nA,x\nauthor;text\nB;y"}, "line 3: the row ends before"),
        ({"a.tsv": '"author"\t"text"\n"A"\t"x"y"'}, "line 2: the quotes do not match"),
        ({"a.tsv": 'author\ttext\n1\t"Open\n2\tShut"'}, "line 2: a quotation mark"),
    ],
)
def test_a_broken_or_ambiguous_table_gets_its_cause(tmp_path, files, message):
    with pytest.raises(AvgraphError, match=re.escape(message)):
        read_authored(write_files(tmp_path, files))


def test_what_unpacks_to_far_more_than_a_table_is_refused(tmp_path):
    blank = b"\n" * 21_000_000
    for name, content in {
        "a.jsonl.gz": gzip.compress(blank),
        "a.zip": zipped({"a.csv": blank}),
        "a.xlsx": zipped({"xl/worksheets/sheet1.xml": b"<row/>" * 2_100_000}),
    }.items():
        with pytest.raises(AvgraphError, match="the limit of"):
            read_authored(saved(tmp_path, name, content))
