"""One offline page that explains a verdict."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, cast

from avgraph.base.errors import counted, listing
from avgraph.evidence.style import Style
from avgraph.evidence.verdict import CAVEAT, Verdict
from avgraph.lang.tokens import Tokens
from avgraph.reporting.case_figures import standing, two_graphs
from avgraph.reporting.drawing import house_style, rendered
from avgraph.reporting.pages import Heading, fill_finding, shown, with_joined_cuts
from avgraph.reporting.wording import verdict_in_plain_words
from avgraph.tasks.controls import run_controls
from avgraph.tasks.exhibits import Exhibit
from avgraph.tasks.habits import habits
from avgraph.tasks.passages import Stretch, weigh_passages
from avgraph.tasks.verify import Judge
from avgraph.text.prose import Prose

HABITS_EACH_WAY = 7
LEANING = 0.1  # the log10 LR from which grammar is said to lean one way


@house_style()
def case_page(
    judge: Judge | None,
    verdict: Verdict,
    names: Sequence[str],
    texts: Sequence[Prose],
    heading: Heading,
) -> str:
    """The last of `texts` is the questioned one."""
    reasons = None
    if judge:
        known, questioned = judge.examine(texts[:-1], texts[-1])
        texts = [exhibit.prose for exhibit in (*known, questioned)]
        reasons = _reasons(judge, verdict, list(zip(names, [*known, questioned], strict=True)))
    return fill_finding(
        "case_page.html",
        judge.model if judge else None,
        heading,
        finding=verdict_in_plain_words(verdict),
        verdict=verdict,
        warnings=verdict.warnings,
        caveat=CAVEAT,
        texts=list(zip(names, texts, strict=True)),
        reasons=reasons,
    )


def _reasons(
    judge: Judge, verdict: Verdict, named: list[tuple[str, Exhibit]]
) -> dict[str, Any] | None:
    *earlier, (last_name, questioned) = named
    model, known = judge.model, judge.long_enough([exhibit.tokens for _, exhibit in earlier])
    styles = judge.side(known).style, judge.side([questioned.tokens]).style
    if None in styles:
        return None
    of_known, of_questioned = weigh_passages(judge, known, questioned.tokens)
    most = max(abs(stretch.weight) for stretch in of_known + of_questioned) or 1
    places = {id(tokens): place for place, tokens in enumerate(known)}
    record = None if verdict.declined else model.record  # such a case has no ratio to place
    return {
        "grammar": _grammar(judge.scale.by_grammar(*cast(tuple[Style, Style], styles)), verdict),
        "rates": list(_error_rates(judge, known, questioned.tokens)),
        "standing": record and rendered(standing(record, verdict.log10_lr)),
        "habits": habits(model, known, [questioned.tokens], HABITS_EACH_WAY),
        "graphs": rendered(two_graphs(model.language, known, questioned.tokens)),
        "known": [
            (name, _shaded(exhibit, [s for s in of_known if s.text == place], most))
            for name, exhibit in earlier
            if (place := places.get(id(exhibit.tokens))) is not None
        ],
        "questioned": [(last_name, _shaded(questioned, of_questioned, most))],
    }


def _grammar(log10_lr: float | None, verdict: Verdict) -> str:
    alone = "Grammar alone, without words and spellings,"
    if log10_lr is None:
        return "This model cannot say what grammar alone would show."
    if abs(log10_lr) < LEANING:
        return f"{alone} leans neither way."
    way = "one author" if log10_lr > 0 else "two authors"
    if verdict.verdict == "inconclusive":
        return f"{alone} leans towards {way}."
    agrees = (log10_lr > 0) == (verdict.log10_lr > 0)
    return f"{alone} {'agrees' if agrees else 'disagrees'}: it leans towards {way}."


def _error_rates(
    judge: Judge, known: Sequence[Tokens], questioned: Tokens
) -> Iterator[tuple[str, ...]]:
    own, strangers = run_controls(judge, known, len(questioned))
    cut = "cut to the questioned text's length"
    if own:
        wrong = f"{own['different authors']} of {own.total()}"
        yield f"From this case: each known text, {cut}, against the others", "", wrong
    if strangers:
        wrong = f"{strangers['same author']} of {strangers.total()}"
        yield f"From this case: reference texts, {cut}, against the known texts", wrong, ""
    if record := judge.model.record:
        band = record.band(len(known) > 1, min(len(questioned), sum(map(len, known))))
        rates, size = band or record, "of all lengths"
        if band:
            span = f"{band.least} to {band.below}" if band.below else f"{band.least} or more"
            size = (
                f"with {'several known texts' if band.several else 'one known text'}, and {span} "
                "words and marks on the shorter side"
            )
        kinds = f" ({listing(record.types, 10)})" if record.types else ""
        cases = (
            f"The model's own: {counted(rates.pairs, 'case')} {size}, with no reference texts. "
            f"They are by authors held out of {record.corpus}{kinds}"
        )
        yield cases, f"{rates.false_same:.1%}", f"{rates.false_different:.1%}"


def _shaded(
    exhibit: Exhibit, stretches: list[Stretch], most: float
) -> Iterator[tuple[str, str, float]]:
    """Yield the text in order, each part with its style and its shade."""
    prose = with_joined_cuts(exhibit.prose)
    starts = [0, *(exhibit.tokens.starts[s.start] for s in stretches[1:])]
    cuts = {cut.start: cut.end for cut in prose.cuts}
    reached = 0
    for start, end in pairwise(sorted({*starts, *cuts, *cuts.values(), len(prose)})):
        weight, reached = stretches[bisect(starts, start) - 1].weight, cuts.get(start, reached)
        style = "cut" if start < reached else "for" if weight > 0 else "against"
        yield shown(prose, start, end), style, 0 if style == "cut" else abs(weight) / most
