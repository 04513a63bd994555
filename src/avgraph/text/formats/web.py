"""HTML, and the formats that are HTML inside: Markdown and EPUB."""

import re
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from avgraph.base.errors import Refusal
from avgraph.text.formats.containers import (
    Archive,
    Element,
    beside,
    check_size,
)
from avgraph.text.formats.plain import decode
from avgraph.text.formats.trees import BLOCK, BREAK, INLINE, SKIP, blocks_of
from avgraph.text.lines import pattern
from avgraph.text.prose import CONTENTS, QUOTATION, QUOTED_MAIL, REFERENCES, SIGNATURE, Block, Prose

_SKIPPED = set(
    """head title script style noscript template nav aside footer menu button select textarea label
    svg math iframe object canvas video audio figcaption dialog code samp kbd del rt""".split()
)
_BLOCKS = set(
    """p div h1 h2 h3 h4 h5 h6 li dt dd tr td th section article main header figure address hr ul ol
    table form details summary center caption body pre""".split()
)
_CHROME = pattern(r"""
    (^|[ _-])(nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?|cookies?|consent|
    banner|share|social|related|comments?|advert\w*|ads?|newsletter|byline|pagenum|pagebreak|
    contentinfo|complementary|search|noteref|footnotes?|editsection|skip)($|[ _-])""")
_MARKED = {
    QUOTED_MAIL: pattern("gmail_quote|yahoo_quoted|moz-cite-prefix|moz-forward|protonmail_quote"),
    SIGNATURE: pattern("gmail_signature|moz-signature|^signature$|applemailsignature"),
    REFERENCES: pattern(r"(^|[ -])(references|bibliography|reflist|ref-list|csl-bib-body)($| )"),
    CONTENTS: pattern(r"(^|[ -])(toc|table-of-contents)($| )"),
}
_HIDDEN = pattern(r"display: ?none|visibility: ?hidden")


def html_blocks(source: str) -> Iterator[Block]:
    check_size(len(source), source.count("<"))
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(re.sub(r"<\?xml[^<>]*>", "", source).encode(), parser)
    if root is None:
        return
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Refusal("is nested too deeply to be read whole. Save its text as .txt.")
    for listing in list(root.iter("pre")):
        _keep_lines(listing)
    prose = _prose_in(root)
    # Whatever holds most of a page's prose is no menu, whatever it is called.
    articles = root.xpath("//article | //main | //*[@role='main']")
    large = (x for x in articles if prose[x] > (0.6 if x.tag == "article" else 0.3) * prose[root])
    main = min(large, key=prose.__getitem__, default=root)
    yield from blocks_of(main, lambda x: _role(x, x is main or prose[x] > 0.6 * prose[main]))


def _length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _prose_in(root: Element) -> Counter[Element]:
    """Count the characters below each element that are in no link, and in no short label."""
    sizes: Counter[Element] = Counter()
    for element in reversed(list(root.iter())):
        own = sum(len((text or "").strip()) for text in (element.text, *(x.tail for x in element)))
        sizes[element] += own * (own > 30)
        if element.tag not in _SKIPPED and element.tag != "a":
            sizes[element.getparent()] += sizes[element]
    return sizes


def _keep_lines(listing: Element) -> None:
    """Archives of mail and old books put prose in <pre>. A listing of code is no prose."""
    text, tail = "".join(listing.itertext()), listing.tail
    is_code = (
        listing.find("code") is not None or len(re.findall(r"[{}=;()]", text)) > len(text) / 25
    )
    listing.clear()
    listing.tail = tail
    for line in () if is_code else text.split("\n"):
        etree.SubElement(listing, "br").tail = re.sub(r"[\0-\x1f\ufffe\uffff]", " ", line)


def _role(element: Element, is_main: bool) -> str:
    name = element.tag
    labels = " ".join(filter(None, map(element.get, ("class", "id", "role", "epub:type"))))
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    if name in _SKIPPED or hidden:
        return SKIP
    if name == "blockquote":
        return QUOTED_MAIL if element.get("type") == "cite" or "gmail" in labels else QUOTATION
    if reason := next((r for r, marks in _MARKED.items() if labels and marks.search(labels)), None):
        return reason
    is_note = name == "sup" and element.find("a") is not None
    if not is_main and (name == "header" or is_note or _CHROME.search(labels) or _is_menu(element)):
        return SKIP
    return BLOCK if name in _BLOCKS else BREAK if name == "br" else INLINE


def _is_menu(element: Element) -> bool:
    if element.tag not in ("ul", "ol", "div", "p", "td") or len(element) > 300:
        return False
    links = element.xpath("(a | */a | */*/a)[@href]")
    return bool(links) and sum(map(_length, links)) > 0.7 * _length(element)


def read_html(data: bytes, where: object) -> Prose:
    return Prose.of(html_blocks(decode(data, where)))


def read_markdown(data: bytes, where: object) -> Prose:
    from markdown_it import MarkdownIt

    source = decode(data, where).replace("\r\n", "\n")
    check_size(len(source), 8 * sum(map(source.count, "\n*_[`<")))
    # Front matter and footnotes are extensions, which CommonMark would show as prose.
    source = re.sub(r"\A(---|\+\+\+)\n(?=\w+ ?[:=])(?s:.*?)\n(\1|\.\.\.)\n", "", source)
    source = re.sub(r"^\[\^\w+\]:.*|\[\^\w+\]", "", source, flags=re.MULTILINE)
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    return Prose.of(html_blocks(page))


def read_epub(data: bytes, where: object) -> Prose:
    archive = Archive(data)
    (first, *_) = archive.xml("META-INF/container.xml").iter("{*}rootfile")
    package = archive.xml(home := first.get("full-path"))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [ref for ref in package.iter("{*}itemref") if ref.get("linear") != "no"]
    chapters = [items[ref.get("idref")] for ref in spine]
    names = [beside(home, x.get("href")) for x in chapters if "nav" not in x.get("properties", "")]
    if "META-INF/encryption.xml" in archive.names:
        locks = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if {beside("", lock.get("URI")) for lock in locks} & set(names):
            raise Refusal("is protected against copying, so its text cannot be read.")
    pages = (_as_html(decode(archive.read(name), where)) for name in names)
    return Prose.of(block for page in pages for block in html_blocks(page))


def _as_html(xhtml: str) -> str:
    """In HTML, <title/> or <script/> would swallow the rest of the page."""
    return re.sub(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", "", xhtml)
