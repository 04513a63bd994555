"""RTF, as a reader sees it with tracked changes accepted.

striprtf keeps no formatting, so it cannot tell hidden or deleted text, or a quotation's style.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from avgraph.base.errors import Refusal
from avgraph.text.doubts import with_unread
from avgraph.text.formats.styles import reason_for
from avgraph.text.prose import Block, Prose

MOST_CONTROLS = 8_000_000
_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:\\'[0-9a-fA-F]{2}){1,2000}|[^\\{}\r\n]+)|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_CHARACTERS = {"line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\u00a0", "_": "-"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "tab": "\t"}
_CHARACTERS |= dict.fromkeys(["emspace", "enspace", "qmspace"], " ") | {x: x for x in "\\{}"}
_BREAKS = {"par", "sect", "page", "cell", "nestcell", "row", "\n", "\r"}
# Groups that are not the body. Any that opens with \* is one too.
_DESTINATIONS = set(
    """* fonttbl colortbl stylesheet info pict header headerl headerr headerf footer footerl footerr
    footerf footnote annotation fldinst listtext pntext xe tc txe nonshppict shprslt nonesttables
    revtbl listtable objdata shptxt dptxbxtext NeXTGraphic""".split()
)
_CODE_PAGES = {"ansi": "cp1252", "mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_CHARSETS = {77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253"}
_CHARSETS |= {162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257"}
_CHARSETS |= {204: "cp1251", 222: "cp874", 238: "cp1250"}


class _Format(NamedTuple):
    """What holds until a group ends. The numbers are named after their control words."""

    destination: str = ""
    f: int | None = None  # the font
    s: int = 0  # the paragraph's style
    uc: int = 1  # how many bytes stand in for each \u, for old programs
    v: int = 0  # hidden
    deleted: int = 0
    dropcapli: int = 0


_RESETS: dict[str, dict[str, Any]] = {
    "plain": {"f": None, "v": 0, "deleted": 0},
    "pard": {"s": 0, "dropcapli": 0},
}


def read_rtf(data: bytes, where: object) -> Prose:
    if not re.match(rb"(\xef\xbb\xbf)?\s*\{\\rtf", data):
        raise ValueError("not RTF")
    if sum(map(data.count, b"\\{}")) > MOST_CONTROLS:
        raise Refusal("is over the limit of 8 million RTF controls. Save it as .docx or .txt.")
    reader = _Reader()
    prose = Prose.of(reader.blocks(data), between="\n")
    return with_unread(prose, reader.boxed, "text boxes", where)


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    place = data.index(b"{")
    while found := _TOKEN.search(data, place):
        place = found.end()
        if found["word"] == b"bin":
            place += max(int(found["number"] or 0), 0)
        yield found


class _Reader:
    def __init__(self) -> None:
        self.format = _Format()
        self.code_page, self.default_font = "cp1252", 0
        self.fonts: dict[int | None, str] = {}  # their code pages
        self.styles: defaultdict[int, str] = defaultdict(str)  # their names
        self.words: list[str] = []
        self.undecoded = bytearray()  # a character may take two bytes, and two tokens
        self.stand_ins = self.boxed = 0

    def blocks(self, data: bytes) -> Iterator[Block]:
        outer: list[_Format] = []
        for token in _tokens(data):
            if token["text"]:
                self._take(token["text"])
                continue
            self._decode()
            name = (token["word"] or token["symbol"] or b"").decode("latin-1")
            if token["brace"] == b"{":
                outer.append(self.format)
            elif token["brace"] and len(outer) == 1:
                yield self._paragraph()
                return
            elif token["brace"]:
                self.format = outer.pop()
            elif name not in _BREAKS:
                self._control(name, int(token["number"] or 1))
            elif self._is_seen() and not self.format.dropcapli:
                yield self._paragraph()
        raise ValueError("not whole RTF")

    def _is_seen(self) -> bool:
        return not (self.format.destination or self.format.v or self.format.deleted)

    def _take(self, text: bytes) -> None:
        if text.startswith(b"\\"):
            text = bytes.fromhex(text.replace(b"\\'", b"").decode())
        skipped = min(self.stand_ins, len(text))
        self.stand_ins -= skipped
        if self._is_seen():
            self.undecoded += text[skipped:]
        elif self.format.destination == "stylesheet" and not self.styles[self.format.s]:
            self.styles[self.format.s] = text[:100].decode("latin-1").strip("; ")
        elif self.format.destination in ("shptxt", "dptxbxtext"):
            self.boxed += text.count(b" ")

    def _decode(self) -> None:
        self.stand_ins = 0
        if self.undecoded:
            font = self.default_font if self.format.f is None else self.format.f
            self.words.append(
                self.undecoded.decode(self.fonts.get(font, self.code_page), "replace")
            )
            self.undecoded.clear()

    def _control(self, name: str, number: int) -> None:
        if name in _DESTINATIONS:
            self.format = self.format._replace(destination=name)
        elif name in _RESETS:
            self.format = self.format._replace(**_RESETS[name])
        elif name in _Format._fields[1:]:
            self.format = self.format._replace(**{name: number})  # type: ignore[arg-type]
        elif name == "u" and self._is_seen():
            self.words.append(chr(number % 0x10000))
            self.stand_ins = max(self.format.uc, 0)
        elif name in _CHARACTERS and self._is_seen():
            self.words.append(_CHARACTERS[name])
        elif name in _CODE_PAGES:
            self.code_page = _CODE_PAGES[name]
        elif name == "ansicpg":
            with suppress(LookupError):
                self.code_page = codecs.lookup(
                    "mac_roman" if number == 10000 else f"cp{number}"
                ).name
        elif name == "deff":
            self.default_font = number
        elif name == "fcharset" and number in _CHARSETS:
            self.fonts[self.format.f] = _CHARSETS[number]

    def _paragraph(self) -> Block:
        halves = "".join(self.words).encode("utf-16", "surrogatepass")  # \u counts in UTF-16
        self.words.clear()
        return Block(halves.decode("utf-16", "replace"), reason_for(self.styles[self.format.s]))
