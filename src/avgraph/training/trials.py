"""Cases by authors that an encoder has not seen, from which its calibration is learnt."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

from avgraph.base.progress import track
from avgraph.corpus.folds import partners
from avgraph.corpus.records import Document
from avgraph.encoders.joint import JointEncoder
from avgraph.evidence.findings import Findings, Profile
from avgraph.evidence.style import Style
from avgraph.training.encoder import Groundwork

MOST_TEXTS, MOST_EACH = 1500, 40  # of one group, and of one author
KNOWN_TEXTS = (1, 1, 2, 3, 3, 5)
CUT_QUESTIONED, CUT_KNOWN, CUT_TOKENS = 0.3, 0.1, (50, 400)
# The share of strangers who are the nearest in subject, and of how many.
MATCHED, MATCHED_AMONG = 0.25, 50


class Trial(NamedTuple):
    findings: Findings
    same: bool
    matched: bool  # its stranger is the nearest in subject, not drawn at random
    cut: bool
    rows: tuple[int, int]  # the first known text, and the questioned one

    @property
    def ordinary(self) -> bool:
        return not (self.matched or self.cut)


def run_trials(
    ground: Groundwork, encoder: JointEncoder, common: np.ndarray, rows: np.ndarray, apart: bool
) -> Iterator[Trial]:
    """Yield a true author's case, then the same with a stranger's text of that type, and so on.

    With `apart`, an author whose texts all have one source is only ever a stranger.
    """
    documents, generator = ground.documents, random.Random(ground.seed)
    authors = _some_authors(documents, rows, generator)
    able = [
        own for own in authors if len({documents[r].source or r if apart else r for r in own}) > 1
    ]
    if not able or len(authors) < 2:
        return
    kept = [row for own in authors for row in own]
    places = {row: place for place, row in enumerate(kept)}
    words = HashingVectorizer(norm=None, alternate_sign=False).transform(
        documents[r].text for r in kept
    )
    subjects = TfidfTransformer(sublinear_tf=True).fit_transform(words)
    closeness = (subjects @ subjects.T).toarray()

    @cache
    def style(row: int, cut: bool) -> Style:
        features = ground.features[row]
        if cut:
            length = min(len(features), round(np.exp(generator.uniform(*np.log(CUT_TOKENS)))))
            start = generator.randint(0, len(features) - length)
            features = features.cut(start, start + length)
        return Style.of(encoder, features, ground.registers[row])

    @cache
    def alone(row: int, cut: bool) -> Profile:
        return Profile.of(style(row, cut), common)

    # A kind counts by the root of its number of authors, as in training.
    authors_in_all = len({documents[row].author for row in rows})
    count = min(round(120 * authors_in_all**0.5), 4 * len(rows) + 100)
    chosen = generator.choices(able, [len(own) ** 0.5 for own in able], k=count)
    for own in track(chosen, "Trying held-out cases"):
        questioned = generator.choice(own)
        others = partners(documents, questioned, own)
        known = generator.sample(others, min(generator.choice(KNOWN_TEXTS), len(others)))
        like = documents[questioned]
        strangers = [row for row in kept if documents[row].author != like.author]
        alike = [row for row in strangers if documents[row].discourse_type == like.discourse_type]
        matched, cut, cut_known = (
            generator.random() < p for p in (MATCHED, CUT_QUESTIONED, CUT_KNOWN)
        )
        drawn = generator.choices(alike or strangers, k=MATCHED_AMONG if matched else 1)
        nearness = closeness[[places[row] for row in known]].sum(0)
        stranger = drawn[int(nearness[[places[row] for row in drawn]].argmax())]
        side = Profile.of(Style.together([style(row, cut_known) for row in known]), common)
        for row in (questioned, stranger):
            findings = Findings.of(encoder, side, alone(row, cut))
            yield Trial(findings, row == questioned, matched, cut or cut_known, (known[0], row))


def _some_authors(
    documents: Sequence[Document], rows: np.ndarray, generator: random.Random
) -> list[list[int]]:
    """Return the texts of as many authors as memory allows."""
    by_author = defaultdict(list)
    for row in rows.tolist():
        by_author[documents[row].author].append(row)
    authors = [generator.sample(own, min(len(own), MOST_EACH)) for own in by_author.values()]
    generator.shuffle(authors)
    authors.sort(key=lambda own: len(own) < 2)
    return authors[: np.searchsorted(np.cumsum(list(map(len, authors))), MOST_TEXTS) + 1]
