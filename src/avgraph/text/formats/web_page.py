"""A web page's article, which trafilatura finds among menus, banners and readers' comments.

Its own text has lost the markup of quotations, and at times a paragraph. So it only chooses which
of the page's boxes are read.
"""

import warnings
from collections.abc import Iterator
from copy import deepcopy

from avgraph.text.doubts import with_unread
from avgraph.text.formats.containers import Element
from avgraph.text.formats.trees import BLOCK, BREAK, INLINE, SKIP, blocks_of
from avgraph.text.formats.web import BLOCKS, html_role, html_source, is_unseen, parse_html
from avgraph.text.lines import pattern
from avgraph.text.prose import Prose

MOST_ELEMENTS, MOST_DEPTH = 30_000, 200  # past these the search takes too long
LEAST_PARAGRAPH = 12  # words; what is shorter may be a menu's item
RUN = 4  # words in a row, by which the article's text is found again in the page
_BOXES = ("div", "section", "article", "main", "header", "form", "table", "td", "center")
_HEADINGS = ("h1", "h2", "h3", "h4")
_MENU_PARTS = ("ul", "ol", "dl", "li", "p", "h2", "h3", "h4")
_NOT_ARTICLE = pattern(r"""
    (^| )(((user|reader|post|blog)[-_]?)?(comments?|kommentare|commentaires|comentarios)
    ([-_]?(area|list|section|wrap(per)?|container|thread|block|body|content|text|\d+))?|
    footer|sidebar)($| )""")
_COUNTS_COMMENTS = pattern(
    r"\s*(\d+|one) (comments?|responses?|repl(y|ies)|thoughts?)(\W*$| \w+ “)"
)


def read_page(data: bytes, where: object) -> Prose:
    return page_prose(html_source(data, where), where)


def page_prose(source: str, where: object) -> Prose:
    root = parse_html(source)
    if not any(map(_is_box, root.iter())):
        return Prose.of(blocks_of(root, html_role))
    if root.xpath("count(//*)") > MOST_ELEMENTS or root.xpath("/*" * MOST_DEPTH):
        return Prose.of(blocks_of(root, html_role)).noting(
            f"{where} is too large to search for its article. Any menus and comments were read too."
        )
    shown = _words_of_paragraphs(Prose.of(blocks_of(root, _role_on_screen)))
    article = _article(root)

    def role(element: Element) -> str:
        return (
            BREAK if article and _is_box(element) and element not in article else html_role(element)
        )

    prose = Prose.of(blocks_of(root, role))
    unread = shown - _words_of_paragraphs(prose)
    return with_unread(prose, unread, "menus, comments or the like", where)


def _is_box(element: Element) -> bool:
    may_be_menu = element.tag in _MENU_PARTS and element.find(".//a[@href]") is not None
    return element.tag in _BOXES or (may_be_menu and not (element.text or "").strip())


def _role_on_screen(element: Element) -> str:
    if is_unseen(element):
        return SKIP
    return BLOCK if element.tag in BLOCKS else INLINE


def _words_of_paragraphs(text: str) -> int:
    lengths = (len(paragraph.split()) for paragraph in text.split("\n\n"))
    return sum(length for length in lengths if length >= LEAST_PARAGRAPH)


def _article(root: Element) -> set[Element]:
    """Return the elements that hold some of the article."""
    with warnings.catch_warnings(action="ignore"):  # on proxies, which it has no use for here
        import trafilatura

    around_title = root.xpath("//h1/ancestor::* | //main/ancestor::*")
    for other in set(filter(_is_not_article, root.iter(*BLOCKS - {"body"}))) - set(around_title):
        other.clear(keep_tail=True)
    text = trafilatura.extract(deepcopy(root), include_comments=False, favor_recall=True) or ""
    known = {run for line in text.split("\n") for run in _runs(line.removeprefix("- "))}
    held: set[Element] = set()
    for piece in root.xpath("//text()[normalize-space()]"):
        runs = _runs(piece)
        if 2 * sum(run in known for run in runs) > len(runs):
            element = piece.getparent().getparent() if piece.is_tail else piece.getparent()
            while element is not None and element not in held:
                held.add(element)
                element = element.getparent()
    return held.union(*(chapter.iter() for chapter in _other_chapters(root, held)))


def _runs(text: str) -> list[str]:
    words = text.split()
    return [" ".join(words[start : start + RUN]) for start in range(max(len(words) - RUN, 0) + 1)]


def _is_not_article(element: Element) -> bool:
    """trafilatura takes comments or a footer along where the article is short beside them."""
    labels = " ".join(filter(None, map(element.get, ("class", "id", "itemprop", "aria-label"))))
    heading = element[0].text if len(element) and element[0].tag in _HEADINGS else None
    return bool(_NOT_ARTICLE.search(labels) or _COUNTS_COMMENTS.match(heading or ""))


def _other_chapters(root: Element, held: set[Element]) -> Iterator[Element]:
    """trafilatura takes a section that is headed "Related work" or "Social life" for a menu."""

    def series(element: Element) -> tuple[Element, str, str]:
        return element.getparent(), element.tag, element.get("class", "")

    boxes = (box for box in root.iter("section", "div") if box.tag == "section" or box.get("class"))
    chapters = [box for box in boxes if len(box) and box[0].tag in _HEADINGS]
    read = {series(chapter) for chapter in chapters if chapter in held}
    return (chapter for chapter in chapters if chapter not in held and series(chapter) in read)
