"""One text in every format, among what each format keeps beside its prose."""

import json

import pytest
from samples import word_xml, write_files, zipped

from avgraph import AvgraphError, read_text
from avgraph.text.own_words import own_words

ONE = "The café was shut, so we walked on to the river and sat there for 5% of the day."
TWO = "Nobody minded, and the rain kept off."
QUOTE = "Words that somebody else wrote."
PAGE = f"""<!DOCTYPE html><html><head><title>Site</title><style>p {{}}</style></head><body>
<header>Site name</header><nav>Home</nav><div class="cookie-banner">We use cookies.</div>
<ul><li><a href="/a">First link</a><li><a href="/b">Second link</a></ul><script>run()</script>
<div class="has-sidebar"><p>{ONE.replace("é", "&eacute;").replace("river", "<em>riv</em>er")}
<sup><a href="#n">1</a></sup></p><blockquote><p>{QUOTE}</p></blockquote>
<pre><code>x = 1</code></pre>
<p hidden>Unseen</p><p>{TWO}<!-- a remark --></p></div><footer>All rights reserved</footer>"""
MAIL = "From: a@example.org\nContent-Type: text/{}; charset=utf-8\n\n{}"
CHOICE = '<choice><sic>riv<lb break="no"/>er</sic><corr>x</corr></choice>'
RUN = "<w:r>{}<w:t>{}</w:t></w:r>"
FILES = {
    "a.html": PAGE,
    "saved page.txt": PAGE,
    "a.md": f"---\ntitle: Site\n---\n{ONE.replace('river', '[*river*](x.html)')}[^1]\n\n"
    f"> {QUOTE}\n\n```\nx = 1\n```\n\n{TWO}\n\n[^1]: A note.",
    "a.xml": f"""<!DOCTYPE TEI [<!ENTITY more "expanded"><!ENTITY file SYSTEM "secret.txt">]>
    <TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>Site</teiHeader><text><front>Title</front>
    <body><p>{ONE.replace("river", CHOICE)}
    <note>A note</note>&more;&file;</p><quote>{QUOTE}</quote><p>{TWO}</p></body></text></TEI>""",
    "a.tex": "\\documentclass{article}\\title{Site}\n\\begin{document}\\maketitle % a remark\n"
    + ONE.replace("é", r"\'e").replace("%", r"\%").replace("river", r"\emph{river}")[:-1]
    + r"~\citep[p.~3]{x}.\footnote{A note.} $x^2$ \begin{figure}A plot\end{figure}"
    + f"\n\n\\begin{{quote}}{QUOTE}\\end{{quote}}\n{TWO}\\label{{end}}\n\\end{{document}} more",
    "a.rtf": r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}{\info{\title Site}}{\header Head}"
    + ONE.replace("é", r"\'e9").replace("river", r"{\i river}")
    + rf"\par {TWO}}}",
    "a.odt": zipped(
        {
            "content.xml": f"""<o:document xmlns:o="office" xmlns:t="text"><o:body><o:text>
            <t:tracked-changes><t:p>Deleted</t:p></t:tracked-changes>
            <t:p>{ONE.replace(" river", "<t:s/><t:span>river</t:span>")}<t:note>1</t:note></t:p>
            <t:p t:style-name="Quotations">{QUOTE}</t:p><t:p>{TWO}</t:p></o:text></o:body>
            </o:document>"""
        }
    ),
    "a.epub": zipped(
        {
            "META-INF/container.xml": '<c><rootfile full-path="book/all.opf"/></c>',
            "book/all.opf": """<p><item id="b" href="b.xhtml"/>
            <item id="a" href="first%20one.xhtml"/>
            <item id="n" href="n.xhtml" properties="nav"/>
            <itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></p>""",
            "book/b.xhtml": f"<html><head><title/></head><body><p>{TWO}</p></body></html>",
            "book/first one.xhtml": f'<?xml version="1.0"?><html><body><p>{ONE}</p></body></html>',
        }
    ),
    "a.docx": word_xml(
        f'<w:p><w:pPr><w:pStyle w:val="toc 1"/></w:pPr>{RUN.format("", "Chapter 1")}</w:p>'
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:p>{RUN.format('', 'Type')}</w:p></w:sdt>"
        f"<w:p>{RUN.format('', ONE[:8])}{RUN.format('<w:br/>', ONE[9:])}"
        f"{RUN.format('<w:rPr><w:vanish/></w:rPr>', 'Hidden')}</w:p>"
        f'<w:p><w:pPr><w:pStyle w:val="Quote"/></w:pPr>{RUN.format("", QUOTE)}</w:p>'
        '<w:altChunk w:id="part"/>',
        part=f"<p>{TWO}</p>",
    ),
    "plain.eml": MAIL.format("plain", f"{ONE}\n\n> {QUOTE}\n\n{TWO}\n-- \nThe office"),
    "html.eml": MAIL.format("html", f'<p>{ONE}<br>{TWO}<div class="gmail_quote">{QUOTE}</div>'),
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_authors_prose_is_read(tmp_path, name):
    write_files(tmp_path, {name: FILES[name], "secret.txt": "fetched"})
    text = read_text(tmp_path / name)
    assert own_words(text).kept().split() == f"{ONE} {TWO}".split()
    kept = own_words(text, keep_all=True).kept()
    assert (QUOTE in kept) == (name not in ("a.rtf", "a.epub"))


def test_the_text_command_prints_what_is_analysed(tmp_path, cli):
    printed = cli("text", write_files(tmp_path, FILES) / "plain.eml")
    assert printed.out == f"{ONE}\n\n{TWO}\n"
    assert "Left out 9 words" in printed.err
    assert "line 3, quoted or forwarded mail: > Words that" in printed.err


def test_the_faulty_files_read_as_the_clean_one_or_say_so(data):
    def words(name):
        text = own_words(read_text(data / "faults" / name)).kept()
        return text.replace("—", "--").translate(str.maketrans("’“”", '\'""')).split()

    same = "mac-roman.txt page.html tei.xml reply.eml bibliography.txt strict.docx soft-hyphens.txt"
    for name in [*same.split(), "line-end-hyphens.txt"]:
        assert words(name) == words("clean.txt"), name
    for name in ("lost-ligatures.pdf", "tight-lines.pdf"):
        assert "is damaged in" in read_text(data / "faults" / name).notes[0]


def test_the_files_made_after_public_reports(data):
    folder = data / "faults/reports"
    for row in json.loads((folder / "expected.json").read_text("utf-8")):
        if row.get("refuse"):
            with pytest.raises(AvgraphError):
                read_text(folder / row["file"])
            continue
        text = own_words(read_text(folder / row["file"])).kept()
        assert [words for words in row["must_have"] if words not in text] == [], row["file"]
        assert [words for words in row["must_lack"] if words in text] == [], row["file"]


@pytest.mark.parametrize("line_end", ["\r", "\r\n", " \n"])
def test_markdowns_front_matter_goes_however_its_lines_end(words, line_end):
    assert words("a.md", FILES["a.md"].replace("\n", line_end)) == f"{ONE} {TWO}".split()
