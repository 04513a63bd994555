"""What a user must be told of a file: that much of it was not read, or may be another's words."""

import re
from collections import Counter
from collections.abc import Iterator

from avgraph.base.errors import counted, listing
from avgraph.text.apparatus import LEAST_QUOTATION
from avgraph.text.mail_headers import is_stamped
from avgraph.text.own_words import own_words
from avgraph.text.prose import DAMAGED, QUOTATION, Prose

MOST_UNREAD, LEAST_UNREAD = 1 / 3, 50  # a share of the words that a file shows, and their number
MOST_QUOTED = 0.8
LEAST_TURNS = 3  # of each speaker
_TURN = re.compile(r"^(?:[\[(]?[\d:]{4,8}[\])]? )?([^\W\d_][\w.'’-]{0,20}(?: \w{1,20})?): \S", re.M)


def with_unread(prose: Prose, unread: int, what: str, where: object) -> Prose:
    """Say so if a reader has passed over many words. `what` is what it took them for."""
    shown = unread + len(prose.split())
    if unread < max(LEAST_UNREAD, MOST_UNREAD * shown):
        return prose
    return prose.noting(
        f"{where} shows about {shown:,} words, of which {unread:,} were not read, as {what}. "
        "If they are the author's prose, save the text as .txt."
    )


def with_doubts(prose: Prose, where: object) -> Prose:
    if _is_all_quoted(prose):
        cuts = [cut for cut in prose.cuts if cut.reason != QUOTATION]
        prose = Prose(prose, cuts, prose.notes).noting(
            f"{where} is set as a quotation throughout. It was read as the author's own."
        )
    doubts = (*_lost_characters(prose), *_other_voices(prose))
    return prose.noting(*(f"{where} {doubt}" for doubt in doubts))


def _is_all_quoted(prose: Prose) -> bool:
    """Forums and word processors use the markup of a quotation to indent a whole text."""
    quoted = prose.left_out()[QUOTATION]
    if not quoted:
        return False
    first = next(cut.start for cut in prose.cuts if cut.reason == QUOTATION)
    if prose[:first].rstrip().endswith(":"):  # it is announced
        return False
    others = [len(line.split()) for line in prose.blanked().split("\n")]
    return quoted > MOST_QUOTED * (quoted + sum(others)) and max(others) < LEAST_QUOTATION


def _lost_characters(prose: Prose) -> Iterator[str]:
    if (lost := prose.count("\ufffd")) and DAMAGED not in prose.left_out():
        yield (
            f"has lost {counted(lost, 'character')}: it is damaged, or is not in the encoding "
            "that it names."
        )


def _other_voices(prose: Prose) -> Iterator[str]:
    """Look for signs of other people in what the rules leave as the author's."""
    if len(_speakers(prose)) < 2 and not _has_stamp(prose):  # which spares most texts the rules
        return
    own = own_words(prose).blanked()
    if len(speakers := _speakers(own)) > 1:
        yield (
            f"looks like a transcript, with turns by {listing(speakers)}. All were read as one "
            "writer's. Save one person's words alone."
        )
    if _has_stamp(own):
        yield (
            "may hold another person's message: a line has an address and a time. "
            "All was read as the author's. Check it with `avgraph text`."
        )


def _speakers(text: str) -> list[str]:
    turns = Counter(_TURN.findall(text))
    return [name for name, count in turns.most_common() if count >= LEAST_TURNS]


def _has_stamp(text: str) -> bool:
    return any("@" in line and is_stamped(line) for line in text.split("\n"))
