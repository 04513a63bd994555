"""Mail: one message, or a mailbox."""

import email
import email.policy
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from email.message import EmailMessage
from email.utils import getaddresses
from pathlib import Path
from typing import NamedTuple, cast

import webencodings

from avgraph.base.errors import Refusal
from avgraph.text.cleaning import clean_text
from avgraph.text.doubts import LEAST_UNREAD, with_doubts
from avgraph.text.formats.plain import decode
from avgraph.text.formats.web import mail_blocks
from avgraph.text.formats.web_page import page_prose
from avgraph.text.lines import lines_of
from avgraph.text.mail_headers import past_headers
from avgraph.text.mending import without_mojibake
from avgraph.text.prose import QUOTED_MAIL, Block, Cut, Prose

MOST_LINES = 5_000_000  # as many as 300 MB of attachments take
_PREFIX = re.compile(r"\b(re|fwd?|aw|wg|sv|vs|tr|rv|res|enc|odp|antw)(\[\d+\])? ?:", re.IGNORECASE)
_VIA_LIST = re.compile(r"['\"]?(.+?)['\"]? (\(?via|through) \S")


class Letter(NamedTuple):
    sender: str
    thread: str
    body: Prose


def read_mail(data: bytes, where: object) -> Prose:
    message = _parsed(data.removeprefix(b"\xef\xbb\xbf"))
    if not message.keys():
        raise ValueError("no headers")
    if "Snapshot-Content-Location" in message and (page := message.get_body(("html",))):
        return page_prose(_text_of(cast(EmailMessage, page), where), where)  # a browser saved it
    if (body := _body(message, where)) is None:
        raise Refusal("has no text: it may be encrypted, or hold only attachments.")
    return body


def letters(path: Path) -> Iterator[Letter]:
    """Yield each message of an mbox file. One with no text has an empty body."""
    with closing(mailbox.mbox(path, create=False)) as box:
        for number, key in enumerate(box.iterkeys(), start=1):
            # The mailbox's own escape is no quotation.
            message = _parsed(re.sub(rb"(?m)^>(?=From )", b"", box.get_bytes(key)))
            subject = _PREFIX.sub("", _decoded(_raw(message, "subject")))
            place = f"{path}, message {number}"
            body = with_doubts(_body(message, place) or Prose(""), place)
            yield Letter(_sender(message).lower(), " ".join(subject.lower().split()), body)


def _parsed(data: bytes) -> EmailMessage:
    if data.count(b"\n") > MOST_LINES:
        raise Refusal("has a message over the limit of 5 million lines.")
    return email.message_from_bytes(data, policy=email.policy.default)


def _raw(message: EmailMessage, name: str) -> str:
    """The library's own parser of addresses raises on some that archives hold."""
    return next((str(value) for key, value in message.raw_items() if key.lower() == name), "")


def _decoded(words: str) -> str:
    return str(email.policy.default.header_fetch_parse("subject", words))


def _addresses(message: EmailMessage, header: str) -> list[tuple[str, str]]:
    field = re.sub(r"^(\S+) at (?=\S+\.)", r"\1@", _raw(message, header))  # as archives write it
    return [(_decoded(name), address) for name, address in getaddresses([field])]


def _sender(message: EmailMessage) -> str:
    """A list may send all as "NAME via List", from its own address, and name the writer's apart."""
    name, address = next(iter(_addresses(message, "from")), ("", ""))
    if not (via := _VIA_LIST.match(name)):
        return address
    for header in ("x-original-from", "x-original-sender", "reply-to", "cc"):
        for other_name, other in _addresses(message, header):
            if other not in ("", address) and (header.startswith("x-") or other_name == via[1]):
                return other
    return via[1]


def _body(message: EmailMessage, where: object) -> Prose | None:
    if not (parts := _shown_parts(message)):
        return None
    body = Prose.of(block for part in parts for block in _blocks(part, where))
    # In a pasted text, fields at the top are its own. In a body they are a forwarded message's.
    if past_headers(lines_of(body[:5000]), 0):
        return body.without([Cut(0, len(body), QUOTED_MAIL)])
    return body


def _shown_parts(part: EmailMessage) -> list[EmailMessage]:
    """Return the texts that a mail program shows in turn. A picture may divide the body."""
    if part.is_attachment():
        return []
    if part.get_content_maintype() != "multipart":
        return [part] if part.get_content_type() in ("text/plain", "text/html") else []
    inner = [_shown_parts(cast(EmailMessage, child)) for child in part.iter_parts()]
    inner = [texts for texts in inner if texts]
    if part.get_content_subtype() == "alternative":
        return next((texts for texts in inner if not _is_stub(texts)), inner[-1] if inner else [])
    if part.get_content_subtype() == "related":
        return inner[0] if inner else []
    return [text for texts in inner for text in texts if not text.get_filename()]


def _is_stub(texts: list[EmailMessage]) -> bool:
    """Some programs put only a line in the plain form, which says to read the other."""
    return sum(len(_bytes_of(text).split()) for text in texts) < LEAST_UNREAD


def _bytes_of(part: EmailMessage) -> bytes:
    return cast(bytes, part.get_payload(decode=True) or b"")


def _text_of(part: EmailMessage, where: object) -> str:
    data, label = _bytes_of(part), part.get_content_charset("us-ascii")
    known = webencodings.lookup(label)
    codec = known.codec_info.name if known and known.name != "replacement" else label
    if label != "us-ascii":  # which is what programs write when they do not know
        with suppress(LookupError):
            return clean_text(data.decode(codec, "replace"), where)
    return clean_text(decode(data, where), where)


def _blocks(part: EmailMessage, where: object) -> Iterator[Block]:
    text = without_mojibake(_text_of(part, where))
    if part.get_content_subtype() == "html":
        yield from mail_blocks(text)
    elif str(part.get_param("delsp")).lower() == "yes":  # lines that were flowed within a word
        yield Block(re.sub(r"(?<!^--) \n", "", text, flags=re.MULTILINE))
    else:
        yield Block(text)
