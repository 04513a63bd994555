"""What word processors, TeX and editions keep in a file and do not show, or show in pieces."""

import textwrap

import pytest
from samples import word_xml, write

OWN, MORE, OTHER = (write(author, sentences=10) for author in range(3))
FIRST, REST = OWN.split(" ", 1)
BOTH = f"{OWN} {MORE}".split()
RTF = r"{\rtf1\ansi{\fonttbl{\f0 Times;}}{\stylesheet{\s0 Normal;}{\s7 Quote;}}%s}"
TEX = "\\documentclass{article}%s\n\\begin{document}\n%s\n\\end{document}"
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0">%s<text><body>%s</body></text></TEI>'
FLAT = '<o:document xmlns:o="o" xmlns:t="t"><o:body><o:text>%s</o:text></o:body></o:document>'


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


@pytest.mark.parametrize(
    "unseen",
    [
        rf"{{\v {OTHER}}}",
        rf"\v {OTHER}\v0 ",
        rf"\v {OTHER}\par\plain ",
        rf"{{\deleted\revauthdel1 {OTHER}}}",
        rf"{{\*\atnid A}}\chatn{{\*\annotation {OTHER}}}",
        rf"{{\footnote {OTHER}}}",
        rf"{{\field{{\*\fldinst HYPERLINK {OTHER}}}{{\fldrslt }}}}",
        r"{\*\shppict{\pict\bin5 }}{\}}}",
        rf"\pard\s7 {OTHER}\par\pard ",
    ],
)
def test_rtf(words, unseen):
    assert words("a.rtf", RTF % rf"{OWN}\par {unseen}{MORE}") == BOTH


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\mac caf\'8e", "café"),
        (r"\ansicpg1251 \'e4\'e0", "да"),
        (r"{\fonttbl{\f1\fcharset128 Mincho;}}\f1 \'82\'a0", "あ"),
        (r"it\u8217\'92s \uc0\u-10179\u-8704", "it’s 😀"),
        (r"\pard\dropcapli3 T\par\pard he end", "The end"),
    ],
)
def test_rtf_characters(read, source, text):
    assert read("a.rtf", RTF % source) == text


@pytest.mark.parametrize(
    ("preamble", "unseen"),
    [
        ("", rf"\iffalse {OTHER} \ifx\a\b x \fi {OTHER} \fi"),
        ("", rf"\if0 {OTHER} \fi"),
        ("", rf"\iftrue \else {OTHER} \fi"),
        ("", "% \\iffalse\n"),
        (r"\newif\ifdraft\draftfalse", rf"\ifdraft {OTHER} \fi"),
        ("", f"\\begin{{comment}}\n{OTHER} $\n\\end{{comment}}"),
        (r"\excludecomment{old}", rf"\begin{{old}}{OTHER}\end{{old}}"),
        (r"\newcommand{\ignore}[1]{}", rf"\ignore{{{OTHER}}}"),
        (r"\long\def\cut#1{}", rf"\cut{{{OTHER}}}"),
        ("", r"\url{https://example.org/a%20b}"),
        ("", "\\begin{lstlisting}\necho $HOME\n\\end{lstlisting}"),
        ("", r"\verb|$%|"),
        ("", r"\textsf\section{}"),
        ("", r"\paragraph{}\part{}"),
    ],
)
def test_latex(words, preamble, unseen):
    assert words("a.tex", TEX % (preamble, f"{OWN}\n{unseen} {MORE}")) == BOTH


@pytest.mark.parametrize(
    "form",
    [
        *(f"\\text{font}{{%s}}" for font in "sf tt up md rm sc sl it bf normal".split()),
        *(f"\\{name}{{%s}}" for name in "underline uline ul hl mbox fbox text gls".split()),
        *(f"\\{name}{{%s}}" for name in "textsuperscript makebox framebox centerline".split()),
        *(r"{\bf %s}", r"{\sffamily\large %s}", r"{\color{red}%s}", r"\textcolor{red}{%s}"),
        *(r"\colorbox{red}{%s}", r"\href{https://example.org}{%s}", r"\makebox[2cm][l]{%s}"),
        *(r"\parbox[t]{5cm}{%s}", r"\raisebox{1pt}{%s}", r"\scalebox{2}{%s}"),
        r"\begin{minipage}[t]{5cm}%s\end{minipage}",
        r"\begin{multicols}{2}%s\end{multicols}",
    ],
)
def test_latex_keeps_words_in_any_font(words, form):
    assert words("a.tex", TEX % ("", f"{form % FIRST} {REST}")) == OWN.split()


@pytest.mark.parametrize(
    ("beside", "first"),
    [
        ("", f'{FIRST[0]}-\n <lb break="no"/>{FIRST[1:]}'),
        ("", f"<app><rdg>{FIRST}</rdg><rdg>Other</rdg></app>"),
        ("", f"<app><rdg>Other</rdg><lem>{FIRST}</lem></app>"),
        (f"<standOff><p>{OTHER}</p></standOff>", FIRST),
    ],
)
def test_tei(words, beside, first):
    assert words("a.xml", TEI % (beside, f"<p>{first} {REST}</p>")) == OWN.split()


@pytest.mark.parametrize(
    "unseen",
    [
        f'<t:section t:display="none"><t:p>{OTHER}</t:p></t:section>',
        f'<t:p><t:hidden-paragraph t:is-hidden="true"/>{OTHER}</t:p>',
        f"<t:p><o:annotation><t:p>{OTHER}</t:p></o:annotation></t:p>",
    ],
)
def test_open_document(words, unseen):
    assert words("a.fodt", FLAT % f"<t:p>{OWN}</t:p>{unseen}<t:p>{MORE}</t:p>") == BOTH


def test_a_flat_document_may_hold_a_large_picture(words):
    picture = f"<t:frame><o:binary-data>{'A' * 11_000_000}</o:binary-data></t:frame>"
    assert words("a.fodt", FLAT % f"<t:p>{OWN}{picture}</t:p>") == OWN.split()


def test_a_drop_cap_rejoins_its_word(words):
    cap = paragraph(OWN[0], '<w:framePr w:dropCap="drop"/>')
    assert words("a.docx", word_xml(cap + paragraph(OWN[1:]))) == OWN.split()
    assert (
        words("a.tex", TEX % ("", rf"\lettrine{{{OWN[0]}}}{{{FIRST[1:]}}} {REST}")) == OWN.split()
    )


@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        ("Produced by a volunteer", "End of Project Gutenberg's Gardens"),
        ("E-text prepared by a volunteer\n\nNote: Project Gutenberg has an HTML version.", ""),
        ("[Transcriber's Note: Slips\nwere mended.]\n\n[Illustration: A mill]", ""),
        ("Transcriber's note:\n\nSlips were mended.", "Transcriber's Notes\n\nPage 3: a comma."),
    ],
)
def test_what_project_gutenberg_adds(words, opening, ending):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK GARDENS ***"
    parts = [OTHER, mark.format("START"), opening, OWN, MORE, ending, mark.format("END"), OTHER]
    assert words("a.txt", "\n\n".join(parts)) == BOTH
    page = "".join(f"<p>{part}</p>" for part in "\n\n".join(parts).split("\n\n"))
    assert words("a.html", page) == BOTH


def test_comments_and_line_numbers_in_plain_text(words):
    assert words("a.txt", f"{OWN}[a]\n{MORE}[b]\n[a]{OTHER}\n[b]Why?\nSay more.") == BOTH
    numbered = (f"{n} {line}" for n, line in enumerate(textwrap.wrap(f"{OWN} {MORE}", 50), 1))
    assert words("a.txt", "\n".join(numbered)) == BOTH


LONG = write(3, sentences=30)
BOXED = f"<w:p><w:r><w:txbxContent>{paragraph(LONG)}</w:txbxContent></w:r></w:p>"
INSERTED = f'<w:p><w:ins w:author="A"><w:r><w:t>{LONG}</w:t></w:r></w:ins></w:p>'


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.docx", word_xml(paragraph(OWN) + BOXED), "were not read, as text boxes"),
        ("a.docx", word_xml(paragraph(OWN) + INSERTED), "tracked insertions, by 1 reviser"),
        ("a.rtf", RTF % rf"{OWN}{{\shp{{\*\shpinst{{\shptxt {LONG}}}}}}}", "as text boxes"),
        ("a.fodt", FLAT % f"<t:frame><t:text-box>{LONG}</t:text-box></t:frame>", "as text boxes"),
        ("a.xml", TEI % ("", f"<p>{OWN}<note>{LONG}</note></p>"), "as notes"),
        ("a.tex", TEX % ("", f"{OWN} $ {LONG}"), "as formulas"),
        ("a.html", b'<meta charset="utf-8">caf\xe9', "has lost 1 character"),
        ("a.txt", f"Ash: {OWN}\nElm: {MORE}\n" * 3, "transcript, with turns by Ash, Elm"),
        ("a.txt", f"{OWN}\n\n[a@example.org, 14.05.2001 16:39]\n{OTHER}", "another person's"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_nothing_goes_in_silence(read, name, content, note):
    (given,) = read(name, content).notes
    assert note in given
