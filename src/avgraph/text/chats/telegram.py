"""Telegram Desktop's exports: result.json, or messages.html."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from avgraph.text.chats.chat import QUOTED, TELEGRAM, Chat, Message, body_of
from avgraph.text.cleaning import clean_label
from avgraph.text.prose import CODE, Block
from avgraph.text.signatures import Signature

if TYPE_CHECKING:
    from avgraph.text.formats.containers import Element

_REASONS = {"blockquote": QUOTED, "pre": CODE}  # by an entity's type, or its tag
_NOBODY = "Deleted Account"


def telegram_json(export: dict[str, Any]) -> Chat | None:
    """Read one chat, or all of an account's."""
    lists = (export.get(key) for key in ("chats", "left_chats"))
    chats = [chat for some in lists if isinstance(some, dict) for chat in some.get("list", ())]
    entries = [entry for chat in (export, *chats) for entry in chat.get("messages", ())]
    sent = [e for e in entries if isinstance(e, dict) and e.keys() >= {"from", "text"}]
    messages = (_message(entry) for entry in sent if entry.get("type") != "service")
    return Chat.of(TELEGRAM, messages) if sent else None


def _message(entry: dict[str, Any]) -> Message:
    name = clean_label(entry["from"], "A sender") or _NOBODY
    number = str(entry.get("from_id") or "")
    sender = Signature(name, TELEGRAM, number.removeprefix("user"), (number,))
    whole = QUOTED if entry.keys() & {"forwarded_from", "via_bot"} else None
    entities = entry["text"] if isinstance(entry["text"], list) else [entry["text"]]
    stretches = (
        Block(entity["text"] or "", whole or _REASONS.get(entity["type"]))
        if isinstance(entity, dict)
        else Block(entity or "", whole)
        for entity in entities
    )
    return Message(sender, entry.get("date", "")[:10], body_of(stretches))


def telegram_page(data: bytes) -> Chat:
    from lxml import etree

    from avgraph.text.formats.containers import check_size, tags_in

    check_size(len(data), tags_in(data))
    page = etree.fromstring(data, etree.HTMLParser(encoding="utf-8"))
    return Chat.of(TELEGRAM, _page_messages(page))


def _page_messages(page: "Element") -> Iterator[Message]:
    name, via_bot = _NOBODY, ""
    for message in page.iter("div"):
        if message.get("class", "").split()[:2] != ["message", "default"]:
            continue
        parts = _parts(_parts(message)["body"])
        if "from_name" in parts:  # else it goes on from the last one
            heading = "".join(block.text for block in _stretches(parts["from_name"], None))
            written, via_bot, _ = heading.partition("via @")
            name = clean_label(written, "A sender") or _NOBODY
        whole = QUOTED if via_bot or "forwarded" in parts else None
        day = parts["date"].get("title", "")[:10] if "date" in parts else ""
        text = (_parts(parts["forwarded"]) if "forwarded" in parts else parts).get("text")
        if text is not None:
            yield Message(Signature(name, TELEGRAM), day, body_of(_stretches(text, whole)))


def _parts(element: "Element") -> dict[str, "Element"]:
    return {name: child for child in element for name in child.get("class", "").split()}


def _stretches(element: "Element", reason: str | None) -> Iterator[Block]:
    reason = reason or _REASONS.get(str(element.tag))
    yield Block("\n" if element.tag == "br" else _unfolded(element.text), reason)
    for child in element:
        yield from _stretches(child, reason)
        yield Block(_unfolded(child.tail), reason)


def _unfolded(markup: str | None) -> str:
    return re.sub(r"\n\s*", " ", markup or "")
