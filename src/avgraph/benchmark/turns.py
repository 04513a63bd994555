"""Long texts that writers wrote by turns, as problems of `segment` and of rolling attribution."""

import random
from collections.abc import Iterator, Sequence

from avgraph.base.errors import AvgraphError
from avgraph.benchmark.designs import Design
from avgraph.benchmark.schemas import KNOWN, Asked
from avgraph.corpus.collaborations import Writers, Written, with_two_sources
from avgraph.corpus.records import Document

TURNS = 6
KNOWN_WORDS = 10_000  # of each candidate, at most
ODD_ONE = 4  # one text in so many has a single writer and, among candidates, another an outsider


def draw_turns(texts: Sequence[Document], design: Design, seed: int) -> list[list[Asked]]:
    is_rolling = design.task == "rolling"
    texts = with_two_sources(texts) if is_rolling else texts
    if len({text.author for text in texts}) < 3:
        raise AvgraphError("The task needs three authors, and candidates need two sources each.")
    generator = random.Random(seed)
    writers = Writers(texts, generator)
    groups = []
    for number in range(design.cases):
        turns = [(design.turn_words or 0) * generator.uniform(0.8, 1.2) for _ in range(TURNS)]
        hands = 1 if number % ODD_ONE == ODD_ONE - 1 else 2
        if is_rolling:
            has_outsider = number % ODD_ONE == 1
            cases = list(_with_candidates(writers, design.writers, turns, hands, has_outsider))
        else:
            drawn = writers.draw(hands, int(sum(turns) / hands))
            cases = list(as_cases(writers.by_turns(drawn, turns)))
        groups.append([case._replace(id=f"{number}-{n}{case.id}") for n, case in enumerate(cases)])
    return groups


def as_cases(paragraphs: Sequence[Written]) -> Iterator[Asked]:
    """A case is a paragraph, and is `same` if the last one's writer goes on."""
    for last, (author, text) in zip([*paragraphs[:1], *paragraphs], paragraphs, strict=False):
        yield Asked(0, "", None, author, author == last.author, (), text)


def _with_candidates(
    writers: Writers, count: int, turns: Sequence[float], hands: int, has_outsider: bool
) -> Iterator[Asked]:
    """The candidates come first, each with texts from other sources than the questioned ones."""
    drawn = writers.draw(count + has_outsider, int(sum(turns) / 2))
    known, works = zip(*(writers.divided(works, KNOWN_WORDS) for works in drawn), strict=True)
    candidates = {own[0].author: tuple(text.text for text in own) for own in known[has_outsider:]}
    for name, texts in candidates.items():
        yield Asked(0, KNOWN, name, None, True, texts, "")
    for case in as_cases(writers.by_turns(works[:hands], turns)):
        yield case._replace(author_a=case.author_b if case.author_b in candidates else None)
