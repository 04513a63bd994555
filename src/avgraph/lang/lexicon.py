"""Word classes from a list of common words, and from the endings of all others.

It is small enough to travel inside a model, and costs the verifier almost nothing beside a tagger.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import getitem, itemgetter
from typing import Annotated, Any, Self

from pydantic import AfterValidator

from avgraph.base.sections import Section
from avgraph.lang.addresses import without_addresses
from avgraph.lang.labels import (
    CONTENT_LABELS,
    LABEL_NUMBERS,
    NAME,
    NAME_LABELS,
    NUMBER,
    OTHER,
    PUNCTUATION,
    with_stand_ins,
)
from avgraph.lang.tokens import Tokens

MOST_WORDS, LEAST_AUTHORS = 10_000, 3
LONGEST_ENDING, LEAST_WORDS_AN_ENDING = 3, 20
MOST_REMEMBERED = 100_000
_CONTENT = with_stand_ins(CONTENT_LABELS)


def _by_label(lists: dict[str, str]) -> dict[str, str]:
    if unknown := lists.keys() - LABEL_NUMBERS.keys():
        raise ValueError(f"{min(unknown)} is not a word class")
    return lists


ByLabel = Annotated[dict[str, str], AfterValidator(_by_label)]  # each class's items, in one line


class Lexicon(Section):
    words: ByLabel
    endings: ByLabel  # each begins with "-"; that alone stands for any word

    @classmethod
    def learn(cls, tagged: Iterable[Tokens], authors: Iterable[str | None]) -> Self:
        """Give each word its commonest class. Names, addresses and rare words are left out."""
        uses: Counter[tuple[str, str]] = Counter()
        users = defaultdict(set)
        users_in_any_case = defaultdict(set)
        for text, author in zip(tagged, authors, strict=True):
            for tokens in without_addresses(text):
                uses.update(zip(tokens.words, tokens.tags, strict=True))
                for word in set(tokens.cased):
                    users_in_any_case[word.lower()].add(author)
                    if word.islower():
                        users[word].add(author)
        commonest = {word: tag for (word, tag), _ in reversed(uses.most_common())}
        plain = {
            w: tag for w, tag in commonest.items() if tag not in NAME_LABELS and w[0].isalpha()
        }
        clitics = {w: tag for w, tag in commonest.items() if w[0] == "'" and w[1:].isalpha()}
        # A word that takes a capital wherever it stands, as "I" does, is no name if it is no noun.
        closed = {
            word
            for word, tag in plain.items()
            if tag not in _CONTENT
            and uses[word, tag] > 50
            and len(users_in_any_case[word]) >= LEAST_AUTHORS
        }
        shared = [w for w in plain | clitics if len(users[w]) >= LEAST_AUTHORS or w in closed]
        shared.sort(key=lambda word: (word not in closed, -len(users[word]), word))
        by_ending: dict[str, Counter[str]] = defaultdict(Counter)
        for word, tag in plain.items():
            for ending in endings_of(word) if tag in _CONTENT else ():
                by_ending[ending][tag] += 1
        endings = {
            ending: tags.most_common(1)[0][0]
            for ending, tags in by_ending.items()
            if tags.total() >= LEAST_WORDS_AN_ENDING or ending == "-"
        }
        words = {word: commonest[word] for word in shared[:MOST_WORDS]}
        return cls.of(words, endings)

    @classmethod
    def of(cls, words: dict[str, str], endings: dict[str, str]) -> Self:
        return cls(words=_grouped(words), endings=_grouped(endings))

    def classes(self, texts: Sequence[Sequence[str]]) -> Iterator[list[str]]:
        """Yield the classes of each text's words, which are in their original case."""
        known = self._remembered
        if len(known) > MOST_REMEMBERED:
            known = self.__dict__["_remembered"] = {}
        for word in set().union(*texts).difference(known):
            within, first = self._classes_of(word)
            known[word] = within, first, within == PUNCTUATION and word not in ",;"
        for words in texts:
            found = list(map(known.__getitem__, words))
            yield list(map(getitem, found, chain([True], map(itemgetter(2), found))))

    @cached_property
    def _remembered(self) -> dict[str, tuple[Any, ...]]:
        """Each word's two classes, and whether a sentence may start after it."""
        return {}

    def _classes_of(self, word: str) -> tuple[str, str]:
        """Return a word's class within a sentence, and at the start of one."""
        words, endings = self._tables
        if tag := words.get(word.lower()):
            return NAME if word.istitle() and tag in _CONTENT else tag, tag
        if not any(map(str.isalnum, word)):
            tag = PUNCTUATION
        elif word[0].isupper() or word[0].isdigit():
            tag = NAME if word[0].isupper() else NUMBER
        else:
            tag = next((endings[end] for end in endings_of(word.lower()) if end in endings), OTHER)
        return tag, tag

    @cached_property
    def _tables(self) -> list[dict[str, str]]:
        return [
            {item: tag for tag, items in table.items() for item in items.split()}
            for table in (self.words, self.endings)
        ]


def endings_of(word: str) -> list[str]:
    """Return a word's endings, from the longest to none."""
    sizes = range(min(LONGEST_ENDING, len(word) - 1), -1, -1)
    return [f"-{word[len(word) - size :]}" for size in sizes]


def _grouped(classes: dict[str, str]) -> dict[str, str]:
    groups = defaultdict(list)
    for item, tag in sorted(classes.items()):
        groups[tag].append(item)
    return {tag: " ".join(items) for tag, items in groups.items()}
