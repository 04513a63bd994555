"""Cases whose truth is known, drawn from a user's corpus and put to the verifier."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from avgraph.base.errors import AvgraphError, counted
from avgraph.base.progress import track
from avgraph.corpus.records import Case, Document
from avgraph.corpus.sampling import Draw, draw_cases, within_source
from avgraph.evidence.notices import Notice
from avgraph.evidence.overlap import COPY_RUN, originals
from avgraph.evidence.quality import Side
from avgraph.evidence.verdict import Verdict
from avgraph.lang.detection import main_language
from avgraph.tasks.annotation import left_out_notes
from avgraph.tasks.choice import Choice
from avgraph.tasks.router import Router
from avgraph.text.cleaning import fingerprint

LEAST_WRITERS, MOST_WRITERS = 8, 200
SPARE_TEXTS = 5  # of each writer, beyond those that one case needs as known
CASES_EACH = 5  # true ones, so that no writer outweighs the rest
ONE_SOURCE = Notice(
    "one_source",
    "No writer has texts from two sources. Texts of one source share their subject, so these "
    "figures are too good.",
)
HALVED = Notice(
    "skipped_texts",
    "The reference has writers of the corpus, which would flatter the result. So each half of the "
    "corpus's writers was judged without their texts in the reference. The whole reference may do "
    "a little better.",
)

Writer = list[Document]


class Trial(NamedTuple):
    writers: tuple[str, str]  # of the known texts, and of the questioned one
    known_texts: int
    verdict: Verdict

    @property
    def same(self) -> bool:
        return self.writers[0] == self.writers[1]


class Trials:
    def __init__(
        self, choice: Choice, corpus: Sequence[Document], reference: Sequence[Document], known: int
    ) -> None:
        """A case has up to `known` known texts."""
        self.known = known
        self.reference = reference
        self.warnings: list[Notice] = []
        writers = self._sample(corpus)
        _require_enough(writers, " A writer's short messages count together.")
        texts = list(chain.from_iterable(writers))
        own = [choice.prose(text.text, text.origin) for text in texts]
        self.router = Router(choice, reference)
        stated = choice.model.language.code if choice.model else choice.language
        self.scorer = self.router.scorer(stated or main_language(p.blanked() for p in own))
        read = (self.scorer.read(prose)[1] for prose in track(own, "Reading the texts"))
        sides = {t: side for t, side in zip(texts, read, strict=True) if isinstance(side, Side)}
        self.writers = self._without_copies(writers, sides)
        self.names_in_reference = self._names_in_reference(sides)
        self.warnings += left_out_notes(own)

    def _sample(self, corpus: Sequence[Document]) -> list[Writer]:
        """Take those who give cases first. Neither names nor the corpus's order have a part."""
        generator = random.Random(0)
        ordered = sorted(corpus, key=lambda text: (fingerprint(text.text), text.text))
        by_author = defaultdict(list)
        for text in dict.fromkeys(ordered):
            by_author[text.author].append(text)
        writers = [_across_sources(own)[: self.known + SPARE_TEXTS] for own in by_author.values()]
        generator.shuffle(writers)
        writers = sorted(writers, key=_fitness, reverse=True)[:MOST_WRITERS]
        taken = sum(map(len, writers))
        if taken < sum(map(len, by_author.values())):
            sample = f"{taken:,} of the {len(corpus):,} texts, by {counted(len(writers), 'writer')}"
            self.warnings.append(Notice("skipped_texts", f"The cases are drawn from {sample}."))
        return writers

    def _without_copies(
        self, writers: Sequence[Writer], sides: dict[Document, Side]
    ) -> list[Writer]:
        homes = originals([side.runs[COPY_RUN] for side in sides.values()])
        copies = {text for place, text in enumerate(sides) if homes[place] != place}
        kept = [[text for text in own if text not in copies] for own in writers]
        if copies:
            cause = f"Left out {counted(len(copies), 'text')}: drafts and copies count once."
            self.warnings.append(Notice("near_copies", cause))
            _require_enough(kept, f" {cause}")
        return [own for own in kept if own]

    def _names_in_reference(self, sides: dict[Document, Side]) -> dict[str | None, set[str]]:
        """A writer is there by name, or under the name of anyone who has one of their texts."""
        names = {text.author.casefold() for text in self.reference if text.author}
        found = {own[0].author: names & {str(own[0].author).casefold()} for own in self.writers}
        if reference := self.scorer.reference:
            for text in chain.from_iterable(self.writers):
                rows = reference.copies_of([sides[text]]) if text in sides else set()
                holders = (reference.labels[row].author for row in rows)
                found[text.author].update(name.casefold() for name in holders if name)
        return found

    def run(self) -> list[Trial]:
        if not any(self.names_in_reference.values()):
            return list(self._judge(self.router, self.writers))
        self.warnings.append(HALVED)
        self.scorer.reference = None  # to make room for the halves' own
        dealt = sorted(
            self.writers,
            key=lambda own: (_fitness(own), bool(self.names_in_reference[own[0].author])),
        )
        halves = dealt[::2], dealt[1::2]
        return [trial for half in halves for trial in self._judge(self._router_without(half), half)]

    def _router_without(self, writers: Sequence[Writer]) -> Router:
        names = {name for own in writers for name in self.names_in_reference[own[0].author]}
        others = [text for text in self.reference if (text.author or "").casefold() not in names]
        cause = "Writers of the corpus cannot be their own reference. Give more texts by others."
        if not others:
            raise AvgraphError(cause)
        try:
            router = Router(self.router.choice, others)
        except AvgraphError as error:
            raise AvgraphError(f"{cause} {error}") from None
        for scorer in router.scorers.values():
            if scorer.model is self.scorer.model:  # one that is learnt from the reference is not
                scorer.read = self.scorer.read
        return router

    def _judge(self, router: Router, writers: Sequence[Writer]) -> Iterator[Trial]:
        texts = list(chain.from_iterable(writers))
        # The sampler takes authors in the order of their names, on which nothing may depend.
        labels = [replace(t, author=f"{n:04}") for n, own in enumerate(writers) for t in own]
        draws = _evenly(
            labels, draw_cases(labels, 2 * CASES_EACH * len(writers), known=self.known, seed=0)
        )
        self.warnings += router.notes
        if within_source(labels, draws):
            self.warnings.append(ONE_SOURCE)
        cases = (
            Case(tuple(texts[row].text for row in d.known), texts[d.questioned].text) for d in draws
        )
        verdicts = track(router.verify_all(cases), "Judging cases", len(draws))
        for draw, verdict in zip(draws, verdicts, strict=True):
            authors = str(texts[draw.known[0]].author), str(texts[draw.questioned].author)
            yield Trial(authors, len(draw.known), verdict)


def _across_sources(texts: Iterable[Document]) -> Writer:
    """Let the sources take turns, so that the first few texts come from as many as can be."""
    by_source = defaultdict(list)
    for text in texts:
        by_source[text.source].append(text)
    return [text for turn in zip_longest(*by_source.values()) for text in turn if text]


def _fitness(writer: Writer) -> tuple[bool, bool]:
    """Tell if a writer gives a case across sources, and if any case at all."""
    return len({text.source or text for text in writer}) > 1, len(writer) > 1


def _require_enough(writers: Sequence[Writer], remark: str) -> None:
    across_sources = sum(_fitness(own)[0] for own in writers)
    able = across_sources or sum(len(own) > 1 for own in writers)
    if able < LEAST_WRITERS:
        has_sources = any(text.source for own in writers for text in own)
        which = " from different sources" if across_sources and has_sources else ""
        raise AvgraphError(
            f"Error rates need at least {LEAST_WRITERS} writers with two texts or more{which}, and "
            f"the corpus has {able}. Add writers: a few dozen give much surer figures.{remark}"
        )


def _evenly(texts: Sequence[Document], draws: Iterable[Draw]) -> list[Draw]:
    """Keep each writer's first cases, together, so that their texts need be read only once."""
    counts: Counter[str | None] = Counter()
    kept = []
    for draw in draws:
        writer = texts[draw.known[0]].author
        counts[writer] += 1
        if counts[writer] <= 2 * CASES_EACH:
            kept.append(draw)
    return sorted(kept, key=lambda draw: draw.known[0])
