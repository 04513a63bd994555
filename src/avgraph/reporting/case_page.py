"""One offline page that explains a verdict."""

import platform
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from avgraph import __version__
from avgraph.evidence.verdict import CAVEAT, Verdict
from avgraph.lang.language import Language
from avgraph.lang.tokens import Tokens
from avgraph.reporting.case_figures import standing, two_graphs
from avgraph.reporting.drawing import rendered
from avgraph.reporting.habit_names import habit_name
from avgraph.reporting.pages import fill
from avgraph.tasks.explain import Habit, Stretch, explain
from avgraph.tasks.verify import Judge

HABITS_EACH_WAY = 7
CONTEXT = 4  # tokens on either side of an example


def case_page(
    judge: Judge,
    about: str,
    verdict: Verdict,
    known: Sequence[tuple[str, Tokens]],
    questioned: tuple[str, Tokens],
    checksums: Mapping[str, str],
) -> str:
    """`about` is the model's track record. Each text comes with its name.

    `checksums` are those of the files behind the case."""
    language = judge.model.language
    used = judge.long_enough([tokens for _, tokens in known])
    names = {id(tokens): name for name, tokens in known}
    sides = used, [questioned[1]]
    reasons: dict[str, Any] = {}
    if all(judge.side(side).profile is not None for side in sides):
        found = explain(judge, used, questioned[1])
        most = max(abs(stretch.weight) for stretch in found.known + found.questioned) or 1
        texts = [
            (
                names[id(tokens)],
                marked(tokens, [s for s in found.known if s.text == number], most),
            )
            for number, tokens in enumerate(used)
        ]
        reasons = {
            "known": sorted(texts, key=lambda text: text[0]),
            "questioned": [(questioned[0], marked(questioned[1], found.questioned, most))],
            "habits_for": _habit_rows(
                [h for h in found.habits if h.weight > 0 and h.shared], sides, language
            ),
            "habits_against": _habit_rows(
                [h for h in found.habits if h.weight < 0 and not h.shared], sides, language
            ),
            "graphs": rendered(two_graphs(used, questioned[1])),
            "standing": rendered(standing(judge.model.record, verdict.log10_lr)),
        }
    versions = {"avgraph": __version__, "Python": platform.python_version()}
    versions |= {name: version(name) for name in ("numpy", "unidecode")}
    return fill(
        "case_page.html",
        verdict=verdict,
        caveat=CAVEAT,
        about=about,
        reference=judge.reference,
        reasons=reasons,
        checksums=checksums,
        versions=versions,
    )


def marked(
    tokens: Tokens, stretches: list[Stretch], most: float
) -> Iterator[tuple[str, float, float]]:
    """Yield all of the original text in order, each part with its weight and its shade."""
    starts = [0, *(tokens.starts[s.start] for s in stretches[1:]), len(tokens.text)]
    for stretch, start, end in zip(stretches, starts, starts[1:], strict=False):
        yield tokens.text[start:end], stretch.weight, abs(stretch.weight) / most


def _habit_rows(
    habits: list[Habit], sides: Sequence[Sequence[Tokens]], language: Language
) -> list[dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {}
    for habit in habits:  # two views may hold one habit: the weightier stands for both
        examples = [
            _example(side[use[0]], use[1]) if use else ""
            for side, use in zip(sides, habit.examples, strict=True)
        ]
        name = habit_name(language, habit.view, habit.name)
        rates = [1000 * rate for rate in (*habit.rates, habit.usual_rate)]
        rows.setdefault(
            name, {"name": name, "weight": habit.weight, "rates": rates, "examples": examples}
        )
    return list(rows.values())[:HABITS_EACH_WAY]


def _example(tokens: Tokens, place: int) -> str:
    return tokens.part(max(place - CONTEXT, 0), min(place + CONTEXT, len(tokens))).text[:120]
