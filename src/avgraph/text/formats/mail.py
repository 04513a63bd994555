"""Mail: one message, or a mailbox."""

import email
import email.policy
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from email.message import EmailMessage
from email.utils import parseaddr
from pathlib import Path
from typing import NamedTuple

from avgraph.base.errors import Refusal
from avgraph.text.cleaning import clean_text
from avgraph.text.formats.plain import decode
from avgraph.text.formats.web import html_blocks
from avgraph.text.prose import Prose


class Letter(NamedTuple):
    sender: str
    thread: str
    body: Prose


def read_mail(data: bytes, where: object) -> Prose:
    message = email.message_from_bytes(
        data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default
    )
    if not message.keys():
        raise ValueError("no headers")
    if (body := _body(message, where)) is None:
        raise Refusal("has no text: it may be encrypted, or hold only attachments.")
    return body


def letters(path: Path) -> Iterator[Letter]:
    """Yield each message of an mbox file. One with no text has an empty body."""
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            message = email.message_from_bytes(box.get_bytes(key), policy=email.policy.default)
            raw = {name.lower(): str(value) for name, value in message.raw_items()}
            # List archives write "name at host".
            sender = parseaddr(re.sub(r"^(\S+) at (?=\S+\.)", r"\1@", raw.get("from", "")))[1]
            subject = re.sub(r"(?i)\b(re|fwd?|aw):", "", raw.get("subject", ""))
            body = _body(message, path) or Prose("")
            if not body.cuts:  # the mailbox's own escape is no quotation
                body = Prose(re.sub(r"(?m)^>(?=From )", "", body))
            yield Letter(sender.lower(), " ".join(subject.lower().split()), body)


def _body(message: EmailMessage, where: object) -> Prose | None:
    if (part := message.get_body(("plain", "html"))) is None:
        return None
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = part.get_content() if part.get_content_charset() else decode(data, where)
    if part.get_content_subtype() == "html":
        return Prose.of(html_blocks(clean_text(text, where)))
    text = clean_text(text, where)
    if str(part.get_param("delsp")).lower() == "yes":  # lines that were flowed within a word
        text = re.sub(r"(?<!^--) \n", "", text, flags=re.MULTILINE)
    return Prose(text)
