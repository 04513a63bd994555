"""The paragraphs of any tree of markup."""

import html
import re
from collections.abc import Callable, Iterable, Iterator

from lxml import etree

from avgraph.text.formats.containers import Element
from avgraph.text.prose import Block

SKIP, INLINE, BLOCK = "skip", "inline", "block"
BREAK, SPACE, JOIN = "\n", " ", "\0"  # the last is a break within a word
_UNENTERED = (SKIP, BREAK, SPACE, JOIN)
# A dialect gives each element one of those roles, or the reason why it is not the author's.
Dialect = Callable[[Element], str]


def blocks_of(root: Element, dialect: Dialect) -> Iterator[Block]:
    words: list[str] = []
    reasons: list[str | None] = [None]
    roles: list[str] = []

    def paragraph() -> Block:
        text = re.sub(" +", " ", "".join(words))
        text = re.sub(r" ?\n ?", "\n", text)
        text = re.sub(f"[-¬]? ?{JOIN} ?", "", text)
        words.clear()
        return Block(text, reasons[-1])

    def add(text: str | None) -> None:
        words.append(re.sub(r"[\t\r\n]", " ", text or ""))

    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        if event == "start":
            is_entity = isinstance(element, etree._Entity)
            roles.append(role := INLINE if is_entity else dialect(element))
            if role in _UNENTERED:
                words.append("" if role == SKIP else role)
                walk.skip_subtree()
                continue
            if role != INLINE:
                yield paragraph()
                reasons.append(reasons[-1] or (None if role == BLOCK else role))
            add(_character(element.text) if is_entity else element.text)
            continue
        if event == "end" and roles.pop() not in (*_UNENTERED, INLINE):
            yield paragraph()
            reasons.pop()
        add(element.tail)
    yield paragraph()


def words_in(elements: Iterable[Element]) -> int:
    return sum(len(text.split()) for element in elements for text in element.itertext())


def _character(entity: str) -> str:
    """Old files name their dashes and accents as HTML does. Any other entity is dropped."""
    character = html.unescape(entity)
    return character if len(character) == 1 else ""
