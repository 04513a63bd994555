import io
import sys

import docx
import pypdf
import pytest
from samples import pdf_file, word_file, word_xml, write, write_files, zipped

from avgraph import AvgraphError, read_text
from avgraph.text import confinement
from avgraph.text.cleaning import clean_label

TEXT = "“It’s a naïve café,” she said — twice.\nThe second line costs £5."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
def test_encodings_and_line_endings_read_alike(tmp_path, encoding):
    write_files(tmp_path, {"a.txt": f"\n{TEXT}\n\n".replace("\n", "\r\n").encode(encoding)})
    assert read_text(tmp_path / "a.txt") == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "koi8-r", "cp1251"])
def test_cyrillic_code_pages_read_alike(tmp_path, encoding):
    text = "Утром он вышел из дома и пошёл на рынок вместе с сестрой, чтобы купить хлеба и яблок."
    assert read_text(write_files(tmp_path, {"a.txt": text.encode(encoding)}) / "a.txt") == text


def test_word_and_pdf_give_the_same_words(tmp_path):
    text = write(1, sentences=12)
    restricted = pdf_file(text, user_password="", owner_password="no printing")
    files = {"a.DOCX": word_file(TEXT), "a.pdf": pdf_file(text), "b.pdf": restricted}
    write_files(tmp_path, files)
    assert read_text(tmp_path / "a.DOCX") == TEXT
    assert read_text(tmp_path / "a.pdf").split() == text.split()
    assert read_text(tmp_path / "b.pdf").split() == text.split()


def test_a_pdf_that_is_partly_a_scan_is_read_with_a_note(tmp_path, caplog):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf_file("The typed page")))
    writer.add_blank_page()
    writer.write(tmp_path / "a.pdf")
    assert read_text(tmp_path / "a.pdf").strip() == "The typed page"
    assert "perhaps scans: 2." in caplog.text


def test_word_tables_are_read_and_tracked_changes_accepted(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Kept ")
    for change, words in (("w:ins", "inserted"), ("w:del", "deleted")):
        wrapper = docx.oxml.OxmlElement(change)
        wrapper.append(paragraph.add_run(words)._r)
        paragraph._p.append(wrapper)
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.save(tmp_path / "a.docx")
    assert read_text(tmp_path / "a.docx") == "Kept inserted\nIn a cell"


def scanned_word_file():
    from matplotlib.figure import Figure

    picture, data, document = io.BytesIO(), io.BytesIO(), docx.Document()
    Figure((1, 1)).savefig(picture, format="png")
    document.add_picture(picture)
    document.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", lambda: pdf_file(""), "scan"),
        ("a.docx", scanned_word_file, "scan"),
        ("a.pdf", lambda: pdf_file("Secret", user_password="x"), "locked"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "locked"),
        ("a.pdf", lambda: pdf_file("Cut off")[:300], "damaged"),
        ("a.docx", lambda: b"plain words", "damaged"),
        ("a.doc", lambda: b"words", r"\.doc files are not read"),
        ("a.rst", lambda: b"words", r"\.rst files are not read"),
        ("a.xml", lambda: b"<rss>words</rss>", "Only TEI is read"),
        ("a.mbox", lambda: b"From x", "is a corpus"),
        ("a.rtf", lambda: b"{\\rtf1 words", "damaged"),
        ("a.tei", lambda: b"<TEI><text>", "damaged"),
        ("a.odt", lambda: b"PK words", "damaged"),
        ("a.epub", lambda: zipped({"mimetype": "x"}), "damaged"),
        ("a.eml", lambda: b"Only words", "damaged"),
        ("a.docx", lambda: word_xml("<w:p/>" * 2_100_000), "over the limit"),
        ("a.odt", lambda: zipped({"content.xml": " " * 81_000_000}), "over the limit"),
        ("a.html", lambda: b"<b>" * 2_100_000, "over the limit"),
        ("a.txt", lambda: bytes(range(256)) * 50, "Save it as UTF-8"),
        ("a.txt", lambda: b"word " * 2_000_001, "10 million characters"),
        ("a.txt", lambda: b"a\n" * 500_002, "500,000 lines"),
    ],
)
def test_an_unreadable_file_gets_its_cause(tmp_path, name, content, message):
    with pytest.raises(AvgraphError, match=message):
        read_text(write_files(tmp_path, {name: content()}) / name)


def test_a_heavy_file_is_read_apart_to_the_same_result(read, monkeypatch):
    page = f"<p>{TEXT}\ufffd</p><blockquote>Quoted</blockquote>"
    light = read("a.html", page)
    monkeypatch.setattr(confinement, "LIGHT_BYTES", 0)
    heavy = read("a.html", page)
    assert (heavy, heavy.cuts, heavy.notes) == (light, light.cuts, light.notes)
    with pytest.raises(AvgraphError, match=r"a\.xml is XML of the kind <rss>"):
        read("a.xml", "<rss/>")


def test_a_file_that_takes_too_long_is_refused(read, monkeypatch):
    monkeypatch.setattr(confinement, "MOST_SECONDS", 0.001)
    with pytest.raises(AvgraphError, match="could not be read within the limits"):
        read("a.docx", word_xml("<w:p/>" * 200_000))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
@pytest.mark.parametrize(
    ("name", "form"), [("a.html", "{}"), ("a.xml", "<TEI>{}</TEI>")], ids=["html", "xml"]
)
def test_a_file_that_takes_too_much_memory_is_refused_and_never_cut(read, monkeypatch, name, form):
    monkeypatch.setattr(confinement, "MOST_MEMORY", 100_000_000)
    with pytest.raises(AvgraphError, match="could not be read within the limits"):
        read(name, form.format("<p>word</p>" * 900_000))


def test_a_name_cannot_steer_a_terminal_or_a_page():
    assert clean_label("Ash\n\x1b[2J\u202e Elm", "a.csv") == "Ash [2J Elm"
