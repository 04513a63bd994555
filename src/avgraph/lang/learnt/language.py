"""A language of which avgraph knows only what its lexicon has learnt."""

from collections.abc import Iterable, Iterator

from avgraph.base.shards import batches
from avgraph.lang.detection import language_name
from avgraph.lang.labels import FREQUENT_CLASSES, NAME, NUMBER, OTHER, PUNCTUATION
from avgraph.lang.language import LanguageRecord, Register
from avgraph.lang.learnt.tokenizer import tokenize
from avgraph.lang.lexicon import Lexicon
from avgraph.lang.tokens import Tokens

CHUNK_CHARACTERS = 1_000_000
_FREQUENT = frozenset(FREQUENT_CLASSES)
_LEAST_FREQUENT = 0.15  # of a text's words
# Word lengths and pronouns do not compare across languages, so every text gets the same.
_UNKNOWN_REGISTER = Register(word_length=4.25, personal=0.024)
_NAMES = {NAME: "capitalised word", NUMBER: "number", PUNCTUATION: "punctuation", OTHER: "word"}


class Learnt:
    def __init__(self, code: str, lexicon: Lexicon, typesetting: bool = False) -> None:
        self.code, self.name = code, language_name(code)
        self._lexicon, self._typesetting = lexicon, typesetting

    def annotate(self, texts: Iterable[str]) -> Iterator[Tokens]:
        for chunk in batches(texts, len, CHUNK_CHARACTERS):
            splits = [tokenize(text, self._typesetting) for text in chunk]
            classes = self._lexicon.classes([split.words for split in splits])
            for text, split, tags in zip(chunk, splits, classes, strict=True):
                yield Tokens(text, list(map(str.lower, split.words)), tags, *split[1:])

    def count_tokens(self, text: str) -> int:
        return len(tokenize(text, self._typesetting).words)

    def recognises(self, tokens: Tokens) -> bool:
        words = len(tokens) - tokens.tags.count(PUNCTUATION)
        frequent = sum(map(_FREQUENT.__contains__, tokens.tags))
        return frequent > _LEAST_FREQUENT * words and tokens.tags.count(NUMBER) < words / 2

    def register(self, tokens: Tokens) -> Register:
        return _UNKNOWN_REGISTER

    def describe(self, symbol: str) -> str | None:
        return _NAMES.get(symbol)

    def record(self) -> LanguageRecord:
        return LanguageRecord(code=self.code, tagger=self._lexicon)
