"""The public functions for the tasks beside verification, each asked one group of cases."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from avgraph.base.errors import AvgraphError
from avgraph.corpus.records import Case
from avgraph.questions import cluster, screen, segment
from avgraph.tasks.candidates import Candidates
from avgraph.tasks.segment import NamedParagraph, Segmentation


class Questions:
    def __init__(
        self, model: str = "builtin", prior: float | None = None, told: bool = False
    ) -> None:
        self.model = model
        self.prior = prior
        self.told = told  # the number of writers, in `cluster`

    def screen(self, cases: Sequence[Case]) -> tuple[list[bool], float]:
        """Return a flag for each writer, and how many false alarms are to be expected."""
        known = {str(number): case.known for number, case in enumerate(cases)}
        found = screen(
            known, {name: cases[int(name)].questioned for name in known}, model=self.model
        )
        flagged = {row.author for row in found.rows if row.verdict.verdict == "different authors"}
        return [name in flagged for name in known], found.expected_false_alarms

    def attribute(
        self, known: Mapping[str, Sequence[str]], texts: list[str]
    ) -> Iterator[tuple[str | None, float]]:
        """Yield each text's likeliest candidate, and the chance that any candidate wrote it."""
        for answer in map(Candidates(known, model=self.model).attribute, texts):
            likeliest = answer.ranking[0][0] if answer.ranking else None
            yield likeliest, 0.5 if answer.none_probability is None else 1 - answer.none_probability

    def segment(self, paragraphs: list[str]) -> Iterator[tuple[int, float | None]]:
        """Yield each paragraph's writer, and the chance that it is another than the last one's."""
        try:
            found = segment("\n\n".join(paragraphs), prior=self.prior, model=self.model)
        except AvgraphError:
            yield from [(1, None)] * len(paragraphs)
            return
        for place in _places(paragraphs, found):
            yield found.paragraphs[place].author, found.probabilities[place - 1] if place else None

    def rolling(
        self, known: Mapping[str, Sequence[str]], paragraphs: list[str]
    ) -> Iterator[tuple[str | None, float | None]]:
        """Yield each paragraph's candidate, or None for nobody, and the chance of that."""
        text = "\n\n".join(paragraphs)
        found = segment(text, candidates=known, prior=self.prior, model=self.model)
        named = cast(list[NamedParagraph], found.paragraphs)
        for place in _places(paragraphs, found):
            yield named[place].candidate, named[place].probability

    def cluster(self, texts: list[str], writers: int) -> Sequence[int]:
        """Return each text's group. Refused texts stand alone."""
        self.states_number = False
        named = {str(number): text for number, text in enumerate(texts)}
        try:
            found = cluster(named, groups=writers if self.told else None, model=self.model)
        except AvgraphError:
            return range(len(texts))
        self.states_number = not self.told and len(set(found.group_range)) == 1
        return list(found.clusters.values())


def _places(paragraphs: Sequence[str], found: Segmentation) -> Iterator[int]:
    """Find the paragraphs among those of `segment`, which may have cut the text otherwise."""
    starts = [paragraph.start for paragraph in found.paragraphs]
    start = 0
    for paragraph in paragraphs:
        yield max(bisect_right(starts, start + len(paragraph) // 2) - 1, 0)
        start += len(paragraph) + 2
