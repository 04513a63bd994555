"""What every reader of a chat returns."""

from collections.abc import Iterable
from typing import NamedTuple

from avgraph.text.cleaning import clean_text
from avgraph.text.prose import Block, Cut, Prose
from avgraph.text.signatures import Signature

WHATSAPP, TELEGRAM, SLACK = APPS = ("WhatsApp", "Telegram", "Slack")
QUOTED = "quoted or forwarded message"  # a reason for a cut


class Message(NamedTuple):
    sender: Signature
    day: str
    text: str


class Chat(NamedTuple):
    app: str
    messages: list[Message]
    attachments: frozenset[str] = frozenset()  # the names of files that were sent

    @classmethod
    def of(cls, app: str, messages: Iterable[Message], attachments: Iterable[str] = ()) -> "Chat":
        return cls(app, [message for message in messages if message.text], frozenset(attachments))


def body_of(stretches: Iterable[Block]) -> str:
    """Join the stretches of one message, which may begin or end within a line."""
    text, cuts = "", []
    for words, reason in stretches:
        # The bars keep the space at its ends.
        stretch = clean_text(f"|{words}|", "A message")[1:-1]
        stretch = stretch if text else stretch.lstrip()
        cuts += [Cut(len(text), len(text) + len(stretch), reason)] if reason else []
        text += stretch
    text = text.rstrip()
    return Prose(text, (cut._replace(end=min(cut.end, len(text))) for cut in cuts))
