"""A writer's messages become one text for a case, or several for a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from avgraph.corpus.records import Document, Store
from avgraph.text.chats.chat import Chat
from avgraph.text.cleaning import clean_text
from avgraph.text.files import in_order
from avgraph.text.messages import USUAL_MESSAGE, joined, message_places
from avgraph.text.prose import Messages
from avgraph.text.signatures import names_of

PART = 2500  # characters, or a third of what a writer has, so that some can be held out


def together(texts: Sequence[Document]) -> list[Document]:
    """Return one writer's texts, with the messages among them as one."""
    messages, others = _divided(texts)
    return [*others, as_one(messages)] if messages else others


def as_one(texts: Sequence[Document]) -> Document:
    first = texts[0]
    if len(texts) == 1:
        return first
    origin = f"{first.origin} and {len(texts) - 1:,} more"
    text = clean_text(joined(text.text for text in texts), origin)
    return replace(first, text=text, origin=origin)


def in_parts(documents: Iterable[Document]) -> list[Document]:
    """Return a corpus's texts, with each writer's messages joined into several."""
    groups = defaultdict(list)
    for document in documents:
        groups[document.author, document.discourse_type].append(document)
    texts: list[Document] = []
    for (author, _), own in groups.items():
        texts += (text for text in own if isinstance(text.text, Messages))
        loose = [text for text in own if not isinstance(text.text, Messages)]
        messages, others = _divided(loose) if author else ([], loose)
        texts += [*others, *map(as_one, _parts(messages))]
    return texts


def chat_documents(chats: Mapping[str, Chat], store: Store) -> Iterator[Document]:
    """A chat's senders are its authors, and a day is a source."""
    sent = defaultdict(list)
    for origin in sorted(chats, key=in_order):
        for sender, day, text in chats[origin].messages:
            sent[sender].append(Document(text, origin, sender.name, None, day, signature=sender))
    for sender, name in names_of(sent).items():
        for number, part in enumerate(_parts(sent[sender]), start=1):
            origin = f"{part[0].origin}, {name}, part {number}"
            text = clean_text(joined(message.text for message in part), origin)
            yield replace(part[0], text=store(text), origin=origin)


def _divided(texts: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """Return the messages, in the order of their names, and the other texts."""
    places = set(message_places([text.text for text in texts]))
    messages = [text for place, text in enumerate(texts) if place in places]
    others = [text for place, text in enumerate(texts) if place not in places]
    return sorted(messages, key=lambda text: in_order(text.origin)), others


def _parts(messages: Sequence[Document]) -> list[list[Document]]:
    """A part ends with a source, such as a day, unless that would double its length."""
    left = sum(len(message.text) for message in messages)
    wanted = min(PART, max(left // 3, USUAL_MESSAGE))
    parts: list[list[Document]] = []
    length = 0
    for message in messages:
        goes_on = parts and message.source and message.source == parts[-1][-1].source
        if not parts or (length >= wanted * (2 if goes_on else 1) and 2 * left >= wanted):
            parts.append([])
            length = 0
        parts[-1].append(message)
        length += len(message.text)
        left -= len(message.text)
    return parts
