"""Tell an exported chat among other files, by its content."""

import json
import re
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import Any

from avgraph.base.errors import Refusal
from avgraph.text.chats.chat import WHATSAPP, Chat
from avgraph.text.chats.slack import Users, slack_day
from avgraph.text.chats.telegram import telegram_json, telegram_page
from avgraph.text.files import File, in_order

MOST_JSON_BYTES, MOST_JSON_VALUES = 100_000_000, 5_000_000
_OPENING = 20_000  # bytes
_TELEGRAM_JSON = re.compile(rb'\W*\{.*"(messages|chats|personal_information)"\s*:', re.DOTALL)
_TELEGRAM_PAGE = re.compile(rb'<div class="history">\s*<(a|div) class="(pagination|message )')
_SLACK_DAY = re.compile(rb'\W*\[.*"(ts|client_msg_id)"\s*:', re.DOTALL)
_EXPORTED_NAME = re.compile(
    r"(?i).*(chat|whatsapp).*\.txt|messages\d*\.html|(result|\d{4}-\d\d-\d\d)\.json"
)
_SLACK_USERS = ("users.json", "org_users.json")
# Where Telegram and Slack keep the files that were sent, and their lists of contacts.
_BESIDE_A_CHAT = frozenset({"files", "lists", "__uploads", "export_results.html"})


class Exports:
    """Reads Telegram's and Slack's files. WhatsApp's are text, and are told once they are read."""

    def __init__(self, files: Sequence[File]) -> None:
        self._files = files

    def read(self, file: File) -> Chat | None:
        if not _is_telegram_or_slack(file):
            return None
        if file.suffix == ".html":
            return telegram_page(file.read())
        export = _load(file)
        return slack_day(export, self._users) if isinstance(export, list) else telegram_json(export)

    def likely(self) -> list[File]:
        """Return the files that may be chats, without reading the others."""
        texts = [file for file in self._files if file.suffix == ".txt"]
        others = [file for file in self._files if _is_telegram_or_slack(file)]
        return sorted(others or texts, key=lambda file: in_order(str(file.path)))

    @cached_property
    def _users(self) -> Users:
        """One channel or one day may be given, of an export that lists its users further up."""
        lists = [file for file in self._files if file.path.name in _SLACK_USERS]
        if not lists and not self._files[0].depth:
            above = self._files[0].path.absolute().parent.parent
            lists = [File.at(above / name) for name in _SLACK_USERS if (above / name).is_file()]
        return {user["id"]: user for file in lists for user in _load(file)}


def names_a_chat(path: PurePath) -> bool:
    """Tell a name that one of the apps gives its export."""
    return bool(_EXPORTED_NAME.fullmatch(path.name))


def _is_telegram_or_slack(file: File) -> bool:
    if file.suffix not in (".json", ".html"):
        return False
    opening = file.read(_OPENING)
    if file.suffix == ".html":
        return bool(_TELEGRAM_PAGE.search(opening))
    return bool(_SLACK_DAY.match(opening) or _TELEGRAM_JSON.match(opening))


def _load(file: File) -> Any:
    if file.size <= MOST_JSON_BYTES:
        data = file.read()
        if sum(map(data.count, b",{[")) <= MOST_JSON_VALUES:  # each takes 100 bytes or so, parsed
            return json.loads(data)
    raise Refusal("is over a chat's limit of 100 MB or 5 million values. Export a shorter time.")


def attachments(files: Sequence[File], chats: Collection[Chat]) -> list[File]:
    """Return the files that came with the chats. Anyone may have written them."""
    sent = {name for chat in chats for name in chat.attachments}
    if any(chat.app != WHATSAPP for chat in chats):
        sent |= _BESIDE_A_CHAT
    return [file for file in files if not sent.isdisjoint(file.parts)]
