"""Who was matched with whom, in words."""

from collections.abc import Sequence

from avgraph.base.errors import counted, listing
from avgraph.corpus.classes import Match

SHOWN = 12  # names
_CURE = "If two of these names are one writer's, join them with --alias 'FOUND=WRITER'."


def matches_in_words(matches: Sequence[Match]) -> str:
    matched = sum(match.is_matched for match in matches)
    sentences = [f"Matched by name: {matched:,} of {counted(len(matches), 'writer')}."]
    if joined := [_found_as(match) for match in matches if match.found != [match.writer]]:
        sentences.append(f"Joined: {listing(joined, 3)}.")
    return " ".join(sentences + _unmatched(matches))


def nobody_matches(matches: Sequence[Match]) -> str:
    cause = "No writer is in both the earlier and the new texts, so nobody was compared."
    return " ".join([cause, *_unmatched(matches)])


def _found_as(match: Match) -> str:
    return f"{match.writer} (found as {' and '.join(match.found)})"


def _unmatched(matches: Sequence[Match]) -> list[str]:
    sides = {
        "earlier": [match.writer for match in matches if not match.new],
        "new": [match.writer for match in matches if not match.known],
    }
    sentences = [
        f"Only in the {side} texts: {listing(names, SHOWN)}."
        for side, names in sides.items()
        if names
    ]
    return sentences + [_CURE] * all(sides.values())
