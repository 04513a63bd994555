"""Cases in any language, each put to the model for that language."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from itertools import chain

from avgraph.base.shards import batches
from avgraph.corpus.records import Case, Document
from avgraph.evidence.notices import Notice, notices
from avgraph.evidence.verdict import Verdict
from avgraph.lang.detection import NoLanguage, language_name, main_language
from avgraph.tasks.annotation import left_out, left_out_notes
from avgraph.tasks.choice import Choice
from avgraph.tasks.reference import read_reference
from avgraph.tasks.verify import Measured, Scorer

BATCH_CHARACTERS, MOST_WORKERS = 300_000, 8
_CURE = "Give --reference a few dozen texts of the case's kind, by other writers."


class Router:
    def __init__(self, choice: Choice, reference: Sequence[Document] = ()) -> None:
        """Reference texts fix the language. If they name their authors, they also recalibrate."""
        self.choice = choice
        self.scorers: dict[str, Scorer] = {}
        self.notes: list[Notice] = []
        self._only = None
        if reference:
            own = [choice.prose(document.text, "reference") for document in reference]
            texts = [replace(d, text=p.blanked()) for d, p in zip(reference, own, strict=True)]
            fixed = choice.model.language.code if choice.model else choice.language
            self._only = fixed or main_language(document.text for document in texts)
            model = choice.model_for(own, _CURE, self._only)
            read, skipped = read_reference(model, texts)
            self.scorers[self._only] = Scorer(model, read, choice.keep_all)
            self.notes += left_out_notes(own, "Reference texts: ")
            self.notes += notices("skipped_texts", skipped)

    def scorer(self, code: str) -> Scorer:
        if self._only not in (None, code):
            raise NoLanguage(
                f"The case is in {language_name(code)}, and the reference texts are in "
                f"{language_name(str(self._only))}. Give reference texts in the case's language."
            )
        if code not in self.scorers:
            model = self.choice.model_for([], _CURE, code)
            self.scorers[code] = Scorer(model, keep_all=self.choice.keep_all)
        return self.scorers[code]

    def measure(self, case: Case) -> tuple[Scorer | None, Measured]:
        """There is no scorer if no model can read the case."""
        known = [self.choice.prose(text, "known") for text in case.known]
        questioned = self.choice.prose(case.questioned, "questioned")
        try:
            scorer = self.scorer(self.choice.language_of_case([*known, questioned]))
        except NoLanguage as error:
            refusal = Notice("language", str(error))
            return None, Measured({}, [refusal], left_out([*known, questioned]))
        return scorer, scorer.measure_case(known, questioned)

    def verify(self, case: Case) -> Verdict:
        return verdict_of(*self.measure(case))

    def verify_all(self, cases: Iterable[Case]) -> Iterator[Verdict]:
        """Answer each case on its own, on all cores, with only a few of them in memory."""
        work = batches(cases, lambda c: sum(map(len, (*c.known, c.questioned))), BATCH_CHARACTERS)
        # The first batch opens the model, which the forked workers then share.
        yield from map(self.verify, next(work, ()))
        workers = min(len(os.sched_getaffinity(0)), MOST_WORKERS) if sys.platform == "linux" else 1
        if workers == 1 or "torch" in sys.modules:  # its threads do not survive a fork
            yield from map(self.verify, chain.from_iterable(work))
            return
        waiting: deque[Future[list[Verdict]]] = deque()
        with ProcessPoolExecutor(
            workers, multiprocessing.get_context("fork"), _adopt, (self,)
        ) as pool:
            for batch in work:
                waiting.append(pool.submit(_verify_batch, batch))
                if len(waiting) > 2 * workers:
                    yield from waiting.popleft().result()
            for future in waiting:
                yield from future.result()


def verdict_of(scorer: Scorer | None, case: Measured) -> Verdict:
    if scorer is None:
        return Verdict(0.5, 0.0, "inconclusive", list(case.warnings), case.left_out)
    return scorer.verdict(case)


_WORKERS_ROUTER: list[Router] = []


def _adopt(router: Router) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    _WORKERS_ROUTER.append(router)


def _verify_batch(cases: Sequence[Case]) -> list[Verdict]:
    return list(map(_WORKERS_ROUTER[0].verify, cases))
