"""One offline page that explains a verdict."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from avgraph.base.errors import counted
from avgraph.evidence.notices import GUARDED
from avgraph.evidence.overlap import shared_phrases
from avgraph.evidence.quality import Measures
from avgraph.evidence.record import Outcomes, Rates
from avgraph.evidence.verdict import CAVEAT, Verdict
from avgraph.lang.tokens import Tokens
from avgraph.reporting.case_figures import standing, two_graphs
from avgraph.reporting.cures import what_would_help
from avgraph.reporting.drawing import house_style, rendered
from avgraph.reporting.pages import Heading, fill_finding, shown, with_joined_cuts
from avgraph.reporting.wording import verdict_in_plain_words
from avgraph.tasks.annotation import AnnotatedText
from avgraph.tasks.controls import run_controls
from avgraph.tasks.habits import habits
from avgraph.tasks.passages import Stretch, weigh_passages
from avgraph.tasks.sides import read, usable_places
from avgraph.tasks.verify import Scorer
from avgraph.text.prose import Prose

HABITS_EACH_WAY = 7
MOST_PHRASES = 30
LEANING = 0.1  # the log10 LR from which grammar is said to lean one way


@house_style()
def case_page(
    scorer: Scorer | None,
    measures: Measures,
    verdict: Verdict,
    names: Sequence[str],
    texts: Sequence[Prose],
    heading: Heading,
) -> str:
    """The last of `texts` is the questioned one."""
    reasons = None
    if scorer:
        annotated = scorer.annotated(texts[:-1], texts[-1])
        texts = [text.prose for text in annotated]
        if measures:
            reasons = _reasons(scorer, measures, verdict, list(zip(names, annotated, strict=True)))
    return fill_finding(
        "case_page.html",
        scorer.model if scorer else None,
        heading,
        about=scorer and scorer.about(measures),
        finding=verdict_in_plain_words(verdict),
        verdict=verdict,
        warnings=verdict.warnings,
        cures=what_would_help(verdict, bool(scorer and scorer.reference)),
        caveat=CAVEAT,
        texts=list(zip(names, texts, strict=True)),
        reasons=reasons,
    )


def _reasons(
    scorer: Scorer, measures: Measures, verdict: Verdict, named: list[tuple[str, AnnotatedText]]
) -> dict[str, Any]:
    *earlier, (last_name, questioned) = named
    model = scorer.model
    places, _ = usable_places([read(model, text.tokens) for _, text in earlier])
    known = [earlier[place][1].tokens for place in places]
    of_known, of_questioned = weigh_passages(scorer, known, questioned.tokens)
    most = max(abs(stretch.weight) for stretch in of_known + of_questioned) or 1
    used_reference = scorer.decide(measures).used_reference
    outcomes = model.outcomes(used_reference)
    # Without the reference texts, the grammar of a whole kind would pass for a writer's.
    grammar = None if used_reference else model.backend.grammar
    is_close = not GUARDED.isdisjoint(verdict.codes)
    return {
        "grammar": _grammar(grammar(measures), verdict) if grammar else "",
        "phrases": shared_phrases(questioned.tokens, known)[:MOST_PHRASES] if is_close else [],
        "rates": [
            *_own_rates(scorer, known, questioned.tokens),
            *_recorded_rates(scorer, measures, outcomes, used_reference),
        ],
        "standing": outcomes
        and not verdict.declined
        and rendered(standing(outcomes, verdict.log10_lr)),
        "habits": habits(model, known, [questioned.tokens], HABITS_EACH_WAY),
        "graphs": rendered(two_graphs(model.language, known, questioned.tokens)),
        "known": [
            (name, _shaded(text, [s for s in of_known if s.text == places.index(place)], most))
            for place, (name, text) in enumerate(earlier)
            if place in places
        ],
        "questioned": [(last_name, _shaded(questioned, of_questioned, most))],
    }


def _grammar(log10_lr: float, verdict: Verdict) -> str:
    alone = "Grammar alone, without words and spellings,"
    if abs(log10_lr) < LEANING:
        return f"{alone} leans neither way."
    way = "one author" if log10_lr > 0 else "two authors"
    if verdict.verdict == "inconclusive":
        return f"{alone} leans towards {way}."
    agrees = (log10_lr > 0) == (verdict.log10_lr > 0)
    return f"{alone} {'agrees' if agrees else 'disagrees'}: it leans towards {way}."


def _own_rates(
    scorer: Scorer, known: Sequence[Tokens], questioned: Tokens
) -> Iterator[tuple[str, ...]]:
    own, strangers = run_controls(scorer, known, len(questioned))
    cut = "cut to the questioned text's length"
    if own:
        wrong = f"{own['different authors']} of {own.total()}"
        yield f"From this case: each known text, {cut}, against the others", "", wrong
    if strangers:
        wrong = f"{strangers['same author']} of {strangers.total()}"
        yield f"From this case: reference texts, {cut}, against the known texts", wrong, ""


def _recorded_rates(
    scorer: Scorer, measures: Measures, outcomes: Outcomes | None, used_reference: bool
) -> Iterator[tuple[str, ...]]:
    rates: Rates | None = scorer.reference.rates() if used_reference and scorer.reference else None
    if rates:
        cases = f"{counted(rates.pairs, 'case')} by the writers of the reference texts"
    elif outcomes and (record := scorer.model.record):
        band = outcomes.band(bool(measures["several"]), int(measures["shorter"]))
        rates = band or outcomes
        size = f"with {band.size}" if band else "of all lengths"
        whose = (
            f"Those of avgraph {record.measured_by}" if record.measured_by else "The model's own"
        )
        reference = "reference texts" if used_reference else "no reference texts"
        cases = (
            f"{whose}: {counted(rates.pairs, 'case')} {size}, with {reference}, by authors whom it "
            "did not learn from"
        )
    else:
        return
    yield cases, f"{rates.false_same:.1%}", f"{rates.false_different:.1%}"


def _shaded(
    annotated: AnnotatedText, stretches: list[Stretch], most: float
) -> Iterator[tuple[str, str, float]]:
    """Yield the text in order, each part with its style and its shade."""
    prose = with_joined_cuts(annotated.prose)
    starts = [0, *(annotated.tokens.starts[s.start] for s in stretches[1:])]
    cuts = {cut.start: cut.end for cut in prose.cuts}
    reached = 0
    for start, end in pairwise(sorted({*starts, *cuts, *cuts.values(), len(prose)})):
        weight, reached = stretches[bisect(starts, start) - 1].weight, cuts.get(start, reached)
        style = "cut" if start < reached else "for" if weight > 0 else "against"
        yield shown(prose, start, end), style, 0 if style == "cut" else abs(weight) / most
