"""A view that stored models have, and that training no longer offers."""

from collections.abc import Collection

from avgraph.encoders.views import Found
from avgraph.lang.tokens import Tokens


def running_characters(tokens: Tokens, frequent: Collection[str]) -> Found:
    """Runs of two to four characters, across words and with names."""
    tail, features, places = " ", [], []
    for place, (word, start) in enumerate(zip(tokens.words, tokens.starts, strict=True)):
        letters = f"{tail}{word.capitalize() if tokens.text[start].isupper() else word} "
        for end in range(len(tail) + 1, len(letters) + 1):
            for size in range(2, min(end, 4) + 1):
                features.append(letters[end - size : end])
                places.append(place)
        tail = letters[-3:]
    yield features, places
