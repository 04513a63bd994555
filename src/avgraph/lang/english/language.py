"""English: Treebank tokens in ASCII, with the Penn Treebank's word classes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from avgraph.base.shards import batches
from avgraph.lang.english.tokenizer import tokenize
from avgraph.lang.english.wording import NAMES
from avgraph.lang.language import LanguageRecord, Register, StandardTagger
from avgraph.lang.lexicon import Lexicon
from avgraph.lang.tokens import Split, Tokens

CHUNK_TOKENS = 400_000

# Common in English, and not words of its neighbours, as "a", "in", "on" and "me" are.
_COMMON_WORDS = """
    the and of to that it for with you be this have not are at by from they we his her had but she
    which would there their what been were my your or if when who out up can just about i is was
    's n't 'm 'll our them than then its how could should did does because
"""
_ENGLISH = frozenset(_COMMON_WORDS.split())
_IS_WORD = re.compile("(?!<).*?[a-z0-9]").match
_PERSONAL = frozenset(["i", "me", "my", "you", "your"])
_LEAST_ENGLISH = 0.09
_MOST_FROM_ONE_WORD = 0.05  # in Latin letters, Greek is full of "to" and Russian of "i"


class English:
    code, name = "en", "English"

    def __init__(self, tagger: Lexicon | StandardTagger, typesetting: bool = False) -> None:
        self._tagger, self._typesetting = tagger, typesetting

    def annotate(self, texts: Iterable[str]) -> Iterator[Tokens]:
        """Tag each text as one sequence. Texts advance together, a bounded number at a time."""
        splits = ((text, self._split(text)) for text in texts)
        for chunk in batches(splits, lambda both: len(both[1].words), CHUNK_TOKENS):
            yield from self._tag(chunk)

    def count_tokens(self, text: str) -> int:
        return len(self._split(text).words)

    def _split(self, text: str) -> Split:
        return tokenize(text, "paper" if self._typesetting else "plain")

    def _tag(self, chunk: list[tuple[str, Split]]) -> Iterator[Tokens]:
        cased = [split.words for _, split in chunk]
        if isinstance(self._tagger, Lexicon):
            classes = self._tagger.classes(cased)
        else:
            from avgraph.lang.english.standard_tagger import standard_classes

            classes = standard_classes(cased, self._tagger.sha256)
        for (text, split), tags in zip(chunk, classes, strict=True):
            yield Tokens(text, list(map(str.lower, split.words)), tags, *split[1:])

    def recognises(self, tokens: Tokens) -> bool:
        counts = Counter(tokens.words)
        words = sum(n for w, n in counts.items() if w.isalnum() or _IS_WORD(w))
        most = max(1, _MOST_FROM_ONE_WORD * words)
        english = sum(min(counts[word], most) for word in _ENGLISH)
        numbers = sum(count for word, count in counts.items() if word[0].isdigit())
        return english > _LEAST_ENGLISH * words and numbers < words / 2

    def register(self, tokens: Tokens) -> Register:
        words, count = tokens.words, max(len(tokens), 1)
        personal = sum(map(_PERSONAL.__contains__, words))
        return Register(sum(map(len, words)) / count, personal / count)

    def describe(self, symbol: str) -> str | None:
        return NAMES.get(symbol)

    def record(self) -> LanguageRecord:
        tagger = self._tagger
        if isinstance(tagger, StandardTagger):
            from avgraph.lang.english.standard_tagger import load_perceptron

            tagger = StandardTagger(sha256=load_perceptron().sha256)
        return LanguageRecord(code="en", tagger=tagger)
