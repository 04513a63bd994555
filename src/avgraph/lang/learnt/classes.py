"""Word classes without a tagger: words that have the same neighbours are of one class.

The frequent words are grouped one by one, and all other words by their endings.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from avgraph.lang.addresses import spans_without_addresses
from avgraph.lang.labels import ENDING_CLASSES, FREQUENT_CLASSES
from avgraph.lang.lexicon import LEAST_AUTHORS, Lexicon, endings_of

FREQUENT, NEIGHBOURS, MOST_WORDS = 200, 100, 4000
LEAST_WORDS_AN_ENDING, ROUNDS = 10, 20


def learn_classes(texts: Sequence[Sequence[str]], authors: Sequence[object]) -> Lexicon:
    """Learn from each text's words, in their own case. Names, addresses and rare words stay out."""
    users, holders, uses = defaultdict(set), Counter[str](), Counter[str]()
    for text, author in zip(texts, authors, strict=True):
        words = [word for start, end in spans_without_addresses(text) for word in text[start:end]]
        uses.update(words)
        holders.update(distinct := {word for word in words if word == word.lower()})
        for word in distinct:
            users[word].add(author)
    common = sorted(holders, key=lambda word: (-holders[word], -uses[word], word))
    # A word that mostly has a capital is a name, or in German a noun.
    plain = [w for w in common if w[0].isalpha() and 4 * uses[w] > uses[w.capitalize()]]
    shared = [word for word in plain if len(users[word]) >= LEAST_AUTHORS][:MOST_WORDS]
    frequent = shared[: min(FREQUENT, len(shared) // 3)]

    others = sorted(set(plain) - set(frequent))
    sizes = Counter(ending for word in others for ending in endings_of(word))
    ending_of = {
        word: next((e for e in endings_of(word) if sizes[e] >= LEAST_WORDS_AN_ENDING), "-")
        for word in others
    }
    endings = [ending for ending, _ in Counter(ending_of.values()).most_common()]
    rows = {item: row for row, item in enumerate(frequent + endings)}
    rows |= {word: rows[ending] for word, ending in ending_of.items()}
    seen = _neighbours(texts, rows, common[:NEIGHBOURS])
    by_word = _grouped(frequent, seen[: len(frequent)], FREQUENT_CLASSES)
    by_ending = {"-": ENDING_CLASSES[0]} | _grouped(endings, seen[len(frequent) :], ENDING_CLASSES)
    by_word |= {word: by_ending[ending_of[word]] for word in shared[len(frequent) :]}
    return Lexicon.of(by_word, by_ending)


def _neighbours(
    texts: Sequence[Sequence[str]], rows: dict[str, int], common: list[str]
) -> np.ndarray:
    """Return [rows, 2 x common]: how often each common word stands before and after each."""
    columns, unknown = {word: column for column, word in enumerate(common)}, len(common)
    counts = np.zeros((max(rows.values(), default=0) + 2, 2, unknown + 1))
    for text in texts:
        words = list(map(str.lower, text))
        row = np.array([rows.get(word, -1) for word in words], int)
        column = np.array([columns.get(word, unknown) for word in words], int)
        np.add.at(counts[:, 0], (row[1:], column[:-1]), 1)
        np.add.at(counts[:, 1], (row[:-1], column[1:]), 1)
    return np.sqrt(counts[:-1] / counts[:-1].sum(2, keepdims=True).clip(1)).reshape(
        -1, 2 * unknown + 2
    )


def _grouped(items: list[str], x: np.ndarray, names: list[str]) -> dict[str, str]:
    """Group by k-means, which starts from common items that lie far apart, and needs no seed."""
    if not items:
        return {}
    x = x[: len(items)]

    def distances(centres: np.ndarray) -> np.ndarray:
        return (x**2).sum(1, keepdims=True) - 2 * x @ centres.T + (centres**2).sum(1)

    centres = x[:1]
    while len(centres) < min(len(names), len(items)):
        centres = np.vstack([centres, x[distances(centres).min(1)[: 3 * len(names)].argmax()]])
    for _ in range(ROUNDS):
        homes = np.unique(distances(centres).argmin(1), return_inverse=True)[1]
        centres = np.array([x[homes == home].mean(0) for home in range(homes.max() + 1)])
    return {item: names[home] for item, home in zip(items, homes, strict=True)}
