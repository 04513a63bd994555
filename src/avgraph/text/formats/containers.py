"""Zip archives and XML, read within limits. Nothing is fetched, and no entity is expanded."""

import io
import posixpath
import zipfile
from collections import Counter
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from avgraph.base.errors import Refusal

MOST_BYTES, MOST_TAGS = 80_000_000, 2_000_000
_OFFICE_VAULT = b"\xd0\xcf\x11\xe0"  # how a password-protected .docx begins

Element: TypeAlias = etree._Element


def locked() -> Refusal:
    return Refusal("is locked with a password. Save a copy without one.")


def no_text() -> Refusal:
    return Refusal("holds no text: it may be a scan. Run text recognition (OCR) on it, or type it.")


def check_size(size: int, tags: int = 0) -> None:
    if size > MOST_BYTES or tags > MOST_TAGS:
        raise Refusal(
            "is over the limit of 80 MB or 2 million tags of markup. Save its text as .txt."
        )


def tags_in(markup: bytes) -> int:
    """Attributes take memory too."""
    return markup.count(b"<") + markup.count(b"=") // 2


class Archive:
    """The limits hold for all the members that are read, together."""

    def __init__(self, data: bytes, spent: Counter[str] | None = None) -> None:
        if data.startswith(_OFFICE_VAULT):
            raise locked()
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._spent = Counter() if spent is None else spent
        self.names = set(self._zip.namelist())

    def read(self, name: str) -> bytes:
        spent, size = self._spent, self._zip.getinfo(name).file_size
        spent["size"] += size
        check_size(**spent)
        with self._zip.open(name) as member:
            data = member.read(size)  # whatever it would really unpack to
        spent["tags"] += tags_in(data)
        check_size(**spent)
        return data

    def inner(self, data: bytes) -> "Archive":
        return Archive(data, self._spent)

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name))


def beside(member: str, link: str) -> str:
    """Return the member that a link in another leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(member), unquote(link))).lstrip("/")


def parse_xml(data: bytes) -> Element:
    check_size(len(data), tags_in(data))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    return tree_of(data, parser)


def tree_of(data: bytes, parser: "etree.XMLParser | etree.HTMLParser") -> Element:
    try:
        return etree.fromstring(data, parser)
    finally:  # libxml2 reports a lack of memory as a fault of syntax
        if any(error.type_name == "ERR_NO_MEMORY" for error in parser.error_log):
            raise MemoryError


def name_of(element: Element) -> str:
    """Return a tag without its namespace. An entity or an instruction has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    """Return an attribute's value, in any namespace."""
    items = () if element is None or not name_of(element) else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")
