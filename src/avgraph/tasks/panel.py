"""Cases in any language, each put to the judge for that language."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain

from avgraph.base.shards import batches
from avgraph.corpus.records import Case
from avgraph.evidence.notices import Notice, notices
from avgraph.evidence.verdict import Verdict
from avgraph.lang.detection import NoLanguage, language_name, main_language
from avgraph.tasks.choice import Choice
from avgraph.tasks.exhibits import left_out, left_out_notes
from avgraph.tasks.reference_texts import apart_from
from avgraph.tasks.verify import Judge

BATCH_CHARACTERS, MOST_WORKERS = 300_000, 8
_CURE = "Give --reference a few dozen texts of the case's kind, by other writers."


class Panel:
    def __init__(
        self,
        choice: Choice,
        reference: Iterable[str] = (),
        case_texts: Iterable[str] = (),
        *,
        reference_authors: Iterable[str] = (),
    ) -> None:
        """Weigh by the reference texts, if there are any, but not by those of the cases.

        `reference_authors` names each reference text's writer. The ratios do not depend on it.
        """
        self.choice, self.judges = choice, dict[str, Judge]()
        texts, skipped = apart_from(list(reference), case_texts)
        self.notes = notices("skipped_texts", skipped)
        self.reference = [choice.prose(text, "reference") for text in texts]
        self.notes += left_out_notes(self.reference, "Reference texts: ")
        self._only = None  # the reference texts' language
        if self.reference:
            own = (text.blanked() for text in self.reference)
            fixed = choice.model.language.code if choice.model else choice.language
            code = fixed or main_language(own)
            self.notes += notices("skipped_texts", self.judge(code).notes)
            self._only = code

    def judge(self, code: str) -> Judge:
        if self._only not in (None, code):
            raise NoLanguage(
                f"The case is in {language_name(code)}, and the reference texts are in "
                f"{language_name(str(self._only))}. Give reference texts in the case's language."
            )
        if code not in self.judges:
            model = self.choice.model_for(self.reference, _CURE, code)
            reference = [text.blanked() for text in self.reference]
            self.judges[code] = Judge(model, reference, self.choice.keep_all)
        return self.judges[code]

    def verify(self, case: Case) -> Verdict:
        known = [self.choice.prose(text, "known") for text in case.known]
        questioned = self.choice.prose(case.questioned, "questioned")
        try:
            judge = self.judge(self.choice.language_of_case([*known, questioned]))
        except NoLanguage as error:
            refusal = Notice("language", str(error))
            return Verdict(0.5, 0.0, "inconclusive", [refusal], left_out([*known, questioned]))
        return judge.verify(known, questioned)

    def verify_all(self, cases: Iterable[Case]) -> Iterator[Verdict]:
        """Judge each case on its own, on all cores, with only a few of them in memory."""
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


_WORKERS_PANEL: list[Panel] = []


def _adopt(panel: Panel) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    _WORKERS_PANEL.append(panel)


def _verify_batch(cases: Sequence[Case]) -> list[Verdict]:
    return list(map(_WORKERS_PANEL[0].verify, cases))
