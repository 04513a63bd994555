"""Short messages show little one by one, so one writer's count together."""

from collections.abc import Iterable, Sequence
from statistics import median_low

from avgraph.text.own_words import own_words
from avgraph.text.prose import Cut, Messages

# In characters of own words, since not every language has spaces.
USUAL_MESSAGE, LONGEST_MESSAGE = 300, 1500
BARE_MESSAGE = 100  # about 20 tokens, under which a text gets no answer alone
BETWEEN = "\n\n"


def joined(messages: Iterable[str]) -> Messages:
    """Each is searched alone for others' words, or one's signature would cut all later ones."""
    texts, cuts = [], []
    notes: list[str] = []
    offset = 0
    for prose in map(own_words, filter(None, messages)):
        texts.append(prose)
        cuts += [Cut(offset + start, offset + end, reason) for start, end, reason in prose.cuts]
        notes += prose.notes
        offset += len(prose) + len(BETWEEN)
    return Messages(BETWEEN.join(texts), cuts, notes)


def message_places(texts: Sequence[str], usual: int = USUAL_MESSAGE) -> list[int]:
    """Tell which of a writer's texts count together: a chat's, and the short ones if most are."""
    if len(texts) < 2:
        return []
    chats = [place for place, text in enumerate(texts) if isinstance(text, Messages)]
    lengths = {
        place: len(own_words(text).kept())
        for place, text in enumerate(texts)
        if not isinstance(text, Messages)
    }
    short = [place for place, length in lengths.items() if length < LONGEST_MESSAGE]
    are_messages = short and median_low(lengths.values()) < usual
    places = sorted(chats + short) if are_messages else chats
    return places if len(places) > 1 else []
