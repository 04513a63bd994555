"""The paragraphs of HTML that is all one document: a mail, Markdown or an EPUB."""

import re
import textwrap
from collections.abc import Iterator

from lxml import etree, html

from avgraph.base.errors import Refusal
from avgraph.text.formats.containers import Archive, Element, beside, check_size, tree_of
from avgraph.text.formats.plain import decode
from avgraph.text.formats.trees import BLOCK, BREAK, INLINE, SKIP, blocks_of
from avgraph.text.lines import pattern
from avgraph.text.mending import without_mojibake
from avgraph.text.prose import CONTENTS, QUOTATION, QUOTED_MAIL, REFERENCES, SIGNATURE, Block, Prose

_UNSEEN = set(
    """head title script style noscript template select textarea svg math iframe object canvas video
    audio dialog del rt comment""".split()
)
_NOT_PROSE = set("nav aside footer menu button label figcaption code samp kbd".split())
BLOCKS = set(
    """p div h1 h2 h3 h4 h5 h6 li dt dd tr td th section article main header figure address hr ul ol
    dl table form details summary center caption body pre blockquote""".split()
)
# By the classes, ids and roles that programs give. A section's id is only its heading's words.
_MARKED = {
    QUOTED_MAIL: pattern("gmail_quote|yahoo_quoted|moz-forward|protonmail_quote"),
    SIGNATURE: pattern("gmail_signature|moz-signature|^signature( |$)|applemailsignature"),
    REFERENCES: pattern(
        r"(^| )(doc-)?(references|bibliography|reflist|ref-list|csl-bib-body)($| )"
    ),
    CONTENTS: pattern(r"(^| )(doc-)?(toc|table-of-contents)($| )"),
    QUOTATION: pattern(r"bbcode_?quote"),
    BLOCK: pattern(r"(^| )(post-?content|message-?text)($| )"),  # a forum's <blockquote>
    INLINE: pattern(r"drop-?cap($| )"),
    SKIP: pattern(r"""
        (^| )((doc-)?(pagenum|pagebreak|noteref|footnotes?|endnotes?)|mw-editsection|
        msocom(anchor|txt)|msocomment(text|reference))($| )"""),
}
LONGEST_GREETING = 3  # words
_HIDDEN = pattern(r"display: ?none|visibility: ?hidden|mso-element: ?(comment|footnote|endnote)")


def parse_html(source: str) -> Element:
    check_size(len(source), source.count("<") + source.count("=") // 2)
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # XHTML's <title/> or <script/> would swallow the rest of the page.
    source = re.sub(r"<\?xml[^<>]*>|<(title|script|style|textarea|iframe)\b[^<>]*/>", "", source)
    root = tree_of(source.encode(), parser)
    if root is None:
        return html.Element("html")
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Refusal("is nested too deeply to be read whole. Save its text as .txt.")
    for listing in list(root.iter("pre")):
        _keep_lines(listing)
    for note in list(_notes(root)):
        note.clear(keep_tail=True)
    return root


def _keep_lines(listing: Element) -> None:
    """Archives of mail and old books put prose in <pre>. A listing of code is no prose."""
    text = "".join(listing.itertext())
    is_code = (
        listing.find("code") is not None or len(re.findall(r"[{}=;()]", text)) > len(text) / 25
    )
    listing.clear(keep_tail=True)
    check_size(len(text), text.count("\n"))
    for line in () if is_code else text.split("\n"):
        etree.SubElement(listing, "br").tail = re.sub(r"[\0-\x1f\ufffe\uffff]", " ", line) + " "


def _notes(root: Element) -> Iterator[Element]:
    """Find footnotes and reviewers' comments: each opens with a link back to its mark."""
    marks: dict[tuple[str, str], Element] = {}
    for link in root.iter("a"):
        name, target = link.get("id") or link.get("name"), link.get("href", "")
        if not (name and target.startswith("#")):
            continue
        if (mark := marks.get((target[1:], name))) is None:
            if link.getparent().tag == "sup" or link.text_content().startswith("["):
                marks[name, target[1:]] = link
            continue
        paragraph = next(link.iterancestors("p"), link)
        if _opening(paragraph) == _opening(link):
            box = paragraph.getparent()
            has_own_box = box.tag == "div" and box[0] is paragraph
            yield mark
            yield box if has_own_box and box not in mark.iterancestors() else paragraph


def _opening(element: Element) -> str:
    return next(filter(str.strip, element.itertext()), "")


def is_unseen(element: Element) -> bool:
    is_hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    # A script shows a body that waits, hidden, for the page to load.
    return element.tag in _UNSEEN or bool(is_hidden and element.tag not in ("html", "body"))


def html_role(element: Element) -> str:
    name = element.tag
    if (
        name in _NOT_PROSE
        or is_unseen(element)
        or (name == "sup" and element.find("a") is not None)
    ):
        return SKIP
    if labels := " ".join(filter(None, map(element.get, ("class", "id", "role", "epub:type")))):
        marked = next((role for role, marks in _MARKED.items() if marks.search(labels)), None)
        # Gmail's wrapper also holds the answers between the quotes.
        if marked == QUOTED_MAIL and name == "div" and element.find("blockquote") is not None:
            return BLOCK
        if marked and not (marked == INLINE and name == "p"):
            return marked
    if name == "blockquote":
        return QUOTED_MAIL if element.get("type") == "cite" else QUOTATION
    return BLOCK if name in BLOCKS else BREAK if name == "br" else INLINE


def html_blocks(source: str) -> Iterator[Block]:
    return blocks_of(parse_html(source), html_role)


def mail_blocks(source: str) -> Iterator[Block]:
    """Quotes get the ">" of plain mail, which tells the rules that an answer may follow them."""
    blocks = list(html_blocks(source))
    # With no more than a greeting beside it, a <blockquote> without a mark only indents the mail.
    others = [text for text, reason in blocks if reason is None]
    is_indent = all(len(text.split()) <= LONGEST_GREETING for text in others)
    for text, reason in blocks:
        if reason == QUOTED_MAIL or (reason == QUOTATION and not is_indent):
            yield Block(textwrap.indent(text.strip(), "> "), QUOTED_MAIL)
        else:
            yield Block(text, reason)


def html_source(data: bytes, where: object) -> str:
    """As in a browser, a page that says that it is UTF-8 stays so despite a bad byte."""
    if re.search(rb"""(?i)<(meta|\?xml)[^<>]*(charset|encoding) ?= ?["']?utf-?8""", data[:4096]):
        return data.decode("utf-8-sig", "replace")
    return without_mojibake(decode(data, where))


def read_html(data: bytes, where: object) -> Prose:
    return Prose.of(html_blocks(html_source(data, where)))


def read_markdown(data: bytes, where: object) -> Prose:
    from markdown_it import MarkdownIt

    source = re.sub(r"\r\n?", "\n", without_mojibake(decode(data, where)))
    check_size(len(source), 8 * sum(map(source.count, "\n*_[`<")))
    # Front matter and footnotes are extensions, which CommonMark would show as prose.
    source = re.sub(r"\A(---|\+\+\+) *\n(?=\w+ ?[:=])(?s:.*?)\n(\1|\.\.\.) *\n", "", source)
    source = re.sub(r"^\[\^\w+\]:.*|\[\^\w+\]", "", source, flags=re.MULTILINE)
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    return Prose.of(html_blocks(page))


def read_epub(data: bytes, where: object) -> Prose:
    archive = Archive(data)
    (first, *_) = archive.xml("META-INF/container.xml").iter("{*}rootfile")
    package = archive.xml(home := first.get("full-path"))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [ref for ref in package.iter("{*}itemref") if ref.get("linear") != "no"]
    chapters = filter(_is_chapter, (items[ref.get("idref")] for ref in spine))
    names = [beside(home, chapter.get("href")) for chapter in chapters]
    if "META-INF/encryption.xml" in archive.names:
        locks = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if {beside("", lock.get("URI")) for lock in locks} & set(names):
            raise Refusal("is protected against copying, so its text cannot be read.")
    pages = (html_source(archive.read(name), where) for name in names)
    return Prose.of(block for page in pages for block in html_blocks(page))


def _is_chapter(item: Element) -> bool:
    is_picture = item.get("media-type", "").startswith("image/")
    return not is_picture and "nav" not in item.get("properties", "").split()
