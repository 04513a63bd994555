"""Where mail addresses stand among a text's words. No model learns from them.

Everyone on a list may repeat one person's address, so being widespread does not make it public.
"""

from collections.abc import Iterator, Sequence

from avgraph.lang.tokens import Tokens

# Dots, digits and underscores cut the part before the @ into several tokens, and the last leave
# no trace. So a fixed number is skipped: a few ordinary words too many cost a model nothing.
LOCAL_TOKENS = 7


def spans_without_addresses(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for at in (place for place, word in enumerate(words) if word == "@"):
        end = at + 2
        while end + 1 < len(words) and words[end] == ".":
            end += 2
        if end == at + 2:  # no domain follows
            continue
        if start < at - LOCAL_TOKENS:
            yield start, at - LOCAL_TOKENS
        start = end
    if start < len(words):
        yield start, len(words)


def without_addresses(tokens: Tokens) -> list[Tokens]:
    """Return the stretches of a text around its mail addresses."""
    if "@" not in tokens.words:
        return [tokens]
    return [tokens.part(start, end) for start, end in spans_without_addresses(tokens.words)]
