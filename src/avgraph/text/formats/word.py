"""Word files, transitional or strict, as a reader sees them with tracked changes accepted.

python-docx opens neither strict files nor embedded parts, so the XML is read directly.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from avgraph.base.errors import Refusal, counted
from avgraph.text.doubts import LEAST_UNREAD, with_unread
from avgraph.text.formats.containers import (
    Archive,
    Element,
    attribute,
    beside,
    name_of,
    no_text,
)
from avgraph.text.formats.plain import decode
from avgraph.text.formats.rtf import read_rtf
from avgraph.text.formats.styles import reason_for
from avgraph.text.prose import Block, Prose

_UNSEEN = {"txbxContent", "moveFrom", "del", "Fallback", "pPr", "rt", "oMath", "oMathPara"}
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_word(data: bytes, where: object) -> Prose:
    document = _Document(Archive(data), where)
    prose = Prose.of(document.blocks(document.root, None), between="\n")
    boxes = document.root.iter("{*}txbxContent")
    boxed = sum(_words_in(box) for box in boxes if not list(box.iterancestors("{*}Fallback")))
    if not (prose or boxed) and next(document.root.iter("{*}drawing", "{*}pict"), None) is not None:
        raise no_text()
    prose = with_unread(prose, boxed, "text boxes", where)
    return prose.noting(*_tracked_insertions(document.root, where))


def _words_in(element: Element) -> int:
    return sum(len((run.text or "").split()) for run in element.iter("{*}t"))


def _tracked_insertions(root: Element, where: object) -> Iterator[str]:
    """The file names those who revised it, but not which of them is the author."""
    revisers: Counter[str] = Counter()
    for insertion in root.iter("{*}ins"):
        revisers[attribute(insertion, "author")] += _words_in(insertion)
    if revisers.total() >= LEAST_UNREAD:
        yield (
            f"{where} has {revisers.total():,} words of tracked insertions, by "
            f"{counted(len(+revisers), 'reviser')}. They were read as the author's. If they are "
            "another's, reject them in a copy."
        )


class _Document:
    def __init__(self, archive: Archive, where: object) -> None:
        self.archive, self.where = archive, where
        links = archive.xml("_rels/.rels")
        main = next(x for x in links if x.get("Type").endswith("/officeDocument")).get("Target")
        self.home = beside("", main)
        self.root = archive.xml(self.home)
        if name_of(self.root) != "document":
            raise Refusal("is a workbook or slides, not a Word file. Save its text as .txt.")
        own = beside(self.home, f"_rels/{self.home.rpartition('/')[2]}.rels")
        self.links = {x.get("Id"): x for x in (archive.xml(own) if own in archive.names else ())}
        sheets = [x for x in self.links.values() if x.get("Type").endswith("/styles")]
        sheets = [archive.xml(beside(self.home, x.get("Target"))) for x in sheets]
        self.styles = {attribute(x, "styleId"): x for s in sheets for x in s.iter("{*}style")}
        self.style = cache(self._style)

    def _style(self, name: str) -> tuple[str | None, bool]:
        """Return why text in a style is not the author's, and whether the style hides it."""
        if (style := self.styles.get(name)) is None:
            return reason_for(name), False
        return reason_for(attribute(style.find("{*}name"), "val")), _hides(style)

    def blocks(self, parent: Element, reason: str | None) -> Iterator[Block]:
        drop_cap = ""  # Word keeps it in a paragraph of its own
        for element in filter(self._seen, parent):
            if (name := name_of(element)) == "p":
                own, hidden = self.style(attribute(element.find("{*}pPr/{*}pStyle"), "val"))
                text = drop_cap + ("" if hidden else "".join(self._text(element)))
                drop_cap = text if _is_drop_cap(element) else ""
                if not drop_cap:
                    yield Block(text, reason or own)
            elif name == "altChunk":
                yield from self._embedded(self.links[attribute(element, "id")].get("Target"))
            else:
                gallery = attribute(element.find("{*}sdtPr/*/{*}docPartGallery"), "val")
                yield from self.blocks(element, reason or reason_for(gallery))

    def _seen(self, element: Element) -> bool:
        if (name := name_of(element)) == "r":
            style = attribute(element.find("{*}rPr/{*}rStyle"), "val")
            return not (_hides(element) or self.style(style)[1] or style == "PlaceholderText")
        is_prompt = name == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None
        return bool(name) and name not in _UNSEEN and not is_prompt

    def _text(self, parent: Element) -> Iterator[str]:
        for element in filter(self._seen, parent):
            name = name_of(element)
            yield (element.text or "") if name == "t" else _MARKS.get(name, "")
            yield from self._text(element)

    def _embedded(self, link: str) -> Iterator[Block]:
        from avgraph.text.formats import mail, web

        data, kind = self.archive.read(beside(self.home, link)), link.rpartition(".")[2].lower()
        if data.startswith(b"PK"):
            inner = _Document(self.archive.inner(data), self.where)
            return inner.blocks(inner.root, None)
        if kind == "txt":
            return iter([Block(decode(data, self.where))])
        reader = {"rtf": read_rtf, "mht": mail.read_mail, "mhtml": mail.read_mail}
        return reader.get(kind, web.read_html)(data, self.where).parts()


def _is_drop_cap(paragraph: Element) -> bool:
    return attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")


def _hides(element: Element) -> bool:
    mark = element.find("{*}rPr/{*}vanish")
    return mark is not None and attribute(mark, "val") not in ("0", "false", "off")
