"""NLTK's averaged perceptron tagger, as array arithmetic with exactly the same tags.

A tag's score is the sum of one weight row for each of 14 features. Ten of them depend on the
words alone, so they are summed for all tokens at once. The other four depend on the two tags
before, so tokens are tagged in waves: each wave takes every token whose two predecessors are
done. Half of all words have a fixed tag, which keeps the waves few.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

SCALE = 1000  # NLTK rounds its weights to three decimals, so integer sums are exact
START, END = ["-START-", "-START2-"], ["-END-", "-END2-"]
BLOCK = 4096  # tokens scored at once, so that their scores stay in the processor's cache


@dataclass(frozen=True)
class _WordRows:
    """For each distinct word, its weight rows in each place relative to the token to tag."""

    own: np.ndarray  # [3, words]: suffix, first letter, word
    after_tag: np.ndarray  # [words, tags + 2]: the word after each tag
    around: dict[int, np.ndarray]  # offset -> [1 or 2, words]: word, suffix


class Perceptron:
    def __init__(
        self, features: list[str], weights: np.ndarray, fixed: dict[str, str], tags: list[str]
    ) -> None:
        """`weights` is [1 + features, tags]. Row 0 is zero, for features that it never saw."""
        self.tags, self.weights = tags, weights
        self.rows = {feature: row for row, feature in enumerate(features, start=1)}
        history = {tag: number for number, tag in enumerate(tags + START)}
        self.fixed = {word: history[tag] for word, tag in fixed.items()}
        self.previous = self._find(f"i-1 tag {tag}" for tag in history)
        self.earlier = self._find(f"i-2 tag {tag}" for tag in history)
        self.both = np.stack(
            [self._find(f"i tag+i-2 tag {a} {b}" for b in history) for a in history]
        )
        self.history_scores = (
            weights[self.rows["bias"]]
            + weights[self.previous][:, None]
            + weights[self.earlier][None]
            + weights[self.both]
        )
        paired = [(f.split(" ")[3:], row) for f, row in self.rows.items() if "tag+i word" in f]
        self.paired_words = {
            word: n for n, word in enumerate({p[1]: 0 for p, _ in paired}, start=1)
        }
        self.after_tag = np.zeros((len(self.paired_words) + 1, len(history)), dtype=np.int32)
        for (tag, word), row in paired:
            self.after_tag[self.paired_words[word], history[tag]] = row

    @cached_property
    def sha256(self) -> str:
        """Return a checksum of all that decides the tags, in whatever order it was stored."""
        features = sorted(self.rows)
        digest = hashlib.sha256(
            json.dumps([features, self.fixed, self.tags], sort_keys=True).encode()
        )
        digest.update(self.weights[self._find(features)].astype("<i4").tobytes())
        return digest.hexdigest()

    def _find(self, features: Iterable[str]) -> np.ndarray:
        return np.array([self.rows.get(feature, 0) for feature in features], dtype=np.int32)

    def tag(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Return, for each text, its tokens' places in `self.tags`."""
        numbers = _Numbering({marker: n for n, marker in enumerate(START + END)})
        lengths = np.array([len(text) for text in texts], dtype=np.int64)
        ends = np.cumsum(lengths + 4) - 2
        padded = chain.from_iterable(chain(START, text, END) for text in texts)
        words = np.fromiter(map(numbers.__getitem__, padded), np.int32, int((lengths + 4).sum()))
        fixed = np.array([self.fixed.get(word, -1) for word in numbers], dtype=np.int32)
        # NLTK's history starts in the opposite order to its padding.
        fixed[:4] = len(self.tags) + 1, len(self.tags), 0, 0
        tags = fixed[words]
        self._tag_open_words(words, tags, self._word_rows(list(numbers)))
        return [tags[end - length : end] for end, length in zip(ends, lengths, strict=True)]

    def _word_rows(self, words: list[str]) -> _WordRows:
        forms = words[:4] + [_normalise(word) for word in words[4:]]

        def find(name: str, values: Iterable[str]) -> np.ndarray:
            return self._find(f"{name} {value}" for value in values)

        suffixes = [form[-3:] for form in forms]
        own = [find("i suffix", (w[-3:] for w in words)), find("i pref1", (w[:1] for w in words))]
        return _WordRows(
            own=np.stack([*own, find("i word", forms)]),
            after_tag=self.after_tag[[self.paired_words.get(form, 0) for form in forms]],
            around={
                -1: np.stack([find("i-1 word", forms), find("i-1 suffix", suffixes)]),
                -2: find("i-2 word", forms)[None],
                1: np.stack([find("i+1 word", forms), find("i+1 suffix", suffixes)]),
                2: find("i+2 word", forms)[None],
            },
        )

    def _tag_open_words(self, words: np.ndarray, tags: np.ndarray, rows: _WordRows) -> None:
        """Fill in each tag that is -1."""
        sums = {
            offset: sum(self.weights[row] for row in found)
            for offset, found in ({0: rows.own} | rows.around).items()
        }
        for places in _waves(np.flatnonzero(tags < 0)):
            previous, earlier = tags[places - 1], tags[places - 2]
            scores = self.history_scores[previous, earlier]
            scores += self.weights.take(rows.after_tag[words[places], previous], axis=0)
            for offset, table in sums.items():
                scores += np.take(table, words[places + offset], axis=0)
            tags[places] = best = scores.argmax(1)
            each = np.arange(len(places))
            top = scores[each, best]
            scores[each, best] -= 1
            for place in places[scores[each, scores.argmax(1)] == top]:
                tags[place] = self._break_tie(place, words, tags, rows)

    def _break_tie(self, place: int, words: np.ndarray, tags: np.ndarray, rows: _WordRows) -> int:
        """Add floats in NLTK's order, since its rounding errors decide before the alphabet does."""
        word, previous, earlier = words[place], tags[place - 1], tags[place - 2]
        suffix, letter, own = rows.own[:, word]
        history = self.previous[previous], self.earlier[earlier], self.both[previous, earlier]
        order = [self.rows["bias"], suffix, letter, *history, own, rows.after_tag[word, previous]]
        for offset, found in rows.around.items():
            order += list(found[:, words[place + offset]])
        scores = np.cumsum(self.weights[order] / SCALE, axis=0)[-1]
        return int(np.flatnonzero(scores == scores.max())[-1])


class _Numbering(dict[str, int]):
    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number


def _waves(places: np.ndarray) -> Iterable[np.ndarray]:
    """Group open places so that none waits for a tag from its own group or a later one."""
    each = np.arange(len(places))
    starts_chain = np.diff(places, prepend=-3) > 2
    depth = each - np.maximum.accumulate(np.where(starts_chain, each, 0))
    ordered = places[np.argsort(depth, kind="stable")]
    start = 0
    for end in np.cumsum(np.bincount(depth)).tolist():
        for block in range(start, end, BLOCK):
            yield ordered[block : min(block + BLOCK, end)]
        start = end


def _normalise(word: str) -> str:
    if "-" in word and word[0] != "-":
        return "!HYPHEN"
    if word[:1].isdigit():
        return "!YEAR" if word.isdigit() and len(word) == 4 else "!DIGITS"
    return word.lower()
