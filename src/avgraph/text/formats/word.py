"""Word files, transitional or strict, as a reader sees them with tracked changes accepted.

python-docx opens neither strict files nor embedded parts, so the XML is read directly.
"""

import re
from collections.abc import Iterator
from functools import cache

from avgraph.base.errors import Refusal
from avgraph.text.formats.containers import (
    Archive,
    Element,
    attribute,
    beside,
    name_of,
    no_text,
)
from avgraph.text.formats.plain import decode
from avgraph.text.prose import CONTENTS, QUOTATION, REFERENCES, Block, Prose

_UNSEEN = {"txbxContent", "moveFrom", "del", "Fallback", "pPr", "rt", "oMath", "oMathPara"}
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# By the names of styles, which are English in every language, or of Word's building blocks.
STYLES = {
    QUOTATION: re.compile(r"(intense |block ?)?quot(e|ations?)|block text", re.IGNORECASE),
    CONTENTS: re.compile(r"(toc|contents) (\d|heading)|table of (contents|figures)", re.IGNORECASE),
    REFERENCES: re.compile(r"(endnote )?bibliograph(y|ies)( \d)?", re.IGNORECASE),
}


def reason_for(style: str) -> str | None:
    return next((reason for reason, names in STYLES.items() if names.fullmatch(style)), None)


def read_word(data: bytes, where: object) -> Prose:
    document = _Document(Archive(data), where)
    prose = Prose.of(document.blocks(document.root, None), between="\n")
    if not prose and next(document.root.iter("{*}drawing", "{*}pict"), None) is not None:
        raise no_text()
    return prose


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
        for element in filter(self._seen, parent):
            if (name := name_of(element)) == "p":
                own, hidden = self.style(attribute(element.find("{*}pPr/{*}pStyle"), "val"))
                yield Block("" if hidden else "".join(self._text(element)), reason or own)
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
        from avgraph.text.formats import mail, office, web

        data, kind = self.archive.read(beside(self.home, link)), link.rpartition(".")[2].lower()
        if data.startswith(b"PK"):
            inner = _Document(self.archive.inner(data), self.where)
            return inner.blocks(inner.root, None)
        if kind == "txt":
            return iter([Block(decode(data, self.where))])
        reader = {"rtf": office.read_rtf, "mht": mail.read_mail, "mhtml": mail.read_mail}
        return reader.get(kind, web.read_html)(data, self.where).parts()


def _hides(element: Element) -> bool:
    mark = element.find("{*}rPr/{*}vanish")
    return mark is not None and attribute(mark, "val") not in ("0", "false", "off")
