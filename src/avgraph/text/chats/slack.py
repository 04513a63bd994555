"""Slack's export: a folder for each channel, with a JSON file for each day."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from html import unescape
from typing import Any

from avgraph.text.chats.chat import QUOTED, SLACK, Chat, Message, body_of
from avgraph.text.cleaning import clean_label
from avgraph.text.prose import CODE, Block
from avgraph.text.signatures import Signature

Users = Mapping[str, dict[str, Any]]  # users.json, by id
# The other subtypes are the app's own lines, or its log of edits.
_TYPED = (None, "thread_broadcast", "reply_broadcast", "me_message", "file_share")
_UPLOAD = re.compile(r"\A<@[^>]+> (?:uploaded|shared) a file: <[^>]+>(?: and commented: )?")
_LINK = re.compile(r"<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>")
_SET_OFF = re.compile(r"(```[\s\S]+?```|^&gt;&gt;&gt;[\s\S]*|^&gt;.*)", re.MULTILINE)


def slack_day(entries: list[Any], users: Users) -> Chat | None:
    if not all(isinstance(entry, dict) and "ts" in entry for entry in entries):
        return None
    if entries and not any(entry.get("type") == "message" for entry in entries):
        return None
    typed = (entry for entry in entries if _is_typed(entry, users))
    return Chat.of(SLACK, (_message(entry, users) for entry in typed))


def _is_typed(entry: dict[str, Any], users: Users) -> bool:
    user = entry.get("user")
    if not user or user == "USLACKBOT" or entry.get("bot_id"):
        return False
    return entry.get("subtype") in _TYPED and not users.get(user, {}).get("is_bot")


def _message(entry: dict[str, Any], users: Users) -> Message:
    day = datetime.fromtimestamp(float(entry["ts"]), UTC).date().isoformat()
    sender = _sender(entry["user"], users.get(entry["user"]) or entry.get("user_profile") or {})
    return Message(sender, day, body_of(_stretches(entry.get("text") or "", users)))


def _sender(number: str, user: dict[str, Any]) -> Signature:
    fields = (user.get("profile") or {}) | user
    labels = (fields.get(key) for key in ("real_name", "display_name", "name"))
    names = [name for label in labels if (name := clean_label(label, "A sender"))]
    name, *others = names or [number]
    return Signature(name, SLACK, number, tuple(others))


def _stretches(text: str, users: Users) -> Iterator[Block]:
    def as_typed(link: re.Match[str]) -> str:
        kind, target, label = link.groups()
        if kind == "@":
            label = label or _sender(target, users.get(target, {})).name
        return kind.replace("!", "@") + (label or target).removeprefix("@")

    for stretch in _SET_OFF.split(_UPLOAD.sub("", text)):
        reason = QUOTED if stretch.startswith("&gt;") else None
        reason = CODE if stretch.startswith("```") and stretch.endswith("```") else reason
        yield Block(unescape(_LINK.sub(as_typed, stretch)), reason)
