"""The benchmark's figures: verdicts by corpus, and curves."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from avgraph.benchmark.designs import Design
from avgraph.benchmark.estimates import Scored
from avgraph.evidence.measures import error_rates
from avgraph.reporting.drawing import (
    BLUE,
    ORANGE,
    PAGE,
    Plate,
    colour,
    house_style,
    label,
    new_figure,
)

Results = dict[tuple[str, str, str], Scored]  # by design, corpus and method
PALE = "#dddddd"


@house_style()
def verdicts(results: Results) -> Plate:
    first = next(iter(results), ("plain",))[0]
    rows = {key[1:]: scored for key, scored in results.items() if key[0] == first}
    figure = new_figure(PAGE, 1.2 + 0.2 * len(rows))
    true, strangers = figure.subplots(1, 2, sharey=True)
    places = np.arange(len(rows))
    sides = (true, "True authors", "false_different"), (strangers, "Strangers", "false_same")
    for axes, title, error in sides:
        wrong = np.array([scored.value(error) for scored in rows.values()])
        right = np.array([_right_share(scored, error) for scored in rows.values()])
        axes.barh(places, right, color=BLUE, label="Right")
        axes.barh(places, 1 - right - wrong, left=right, color=PALE, label="Inconclusive")
        axes.barh(places, wrong, left=1 - wrong, color=ORANGE, label="Wrong")
        axes.set(title=title, xlim=(0, 1), xlabel="Share of cases")
    true.set_yticks(places, [f"{label(corpus)}: {label(method)}" for corpus, method in rows])
    true.set_ylim(len(rows), -1)
    figure.legend(*true.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return Plate("benchmark_verdicts", f"Verdicts by corpus, under the design {first}.", figure)


def _right_share(scored: Scored, error: str) -> float:
    """A right verdict is one that would be wrong if its ratio were turned over."""
    answers = scored.answers
    return error_rates(-answers["log10_lr"].to_numpy(), answers["same"].to_numpy())[error]


@house_style()
def curves(results: Results, designs: Sequence[Design]) -> Plate:
    points: dict[str, tuple[str, int]] = {
        d.name: (axis, values[0]) for d in designs for axis, values in d.curve.items()
    }
    methods = list(dict.fromkeys(method for design, _, method in results if design in points))
    panels: dict[tuple[str, str], dict[str, dict[int, Scored]]] = defaultdict(dict)
    for (design, corpus, method), scored in results.items():
        if design in points:
            axis, value = points[design]
            title = f"{label(corpus)}: {label(design.rpartition('+')[0])}"
            panels[title, axis].setdefault(method, {})[value] = scored
    figure = new_figure(PAGE, 0.5 + 2.2 * len(panels))
    grid = figure.subplots(max(len(panels), 1), 2, squeeze=False)
    for pair, ((title, axis), lines) in zip(grid, panels.items(), strict=False):
        ticks = sorted({value for line in lines.values() for value in line})
        for axes, measure, name in zip(pair, ("auc", "cllr"), ("AUC", "Cllr"), strict=True):
            for method, line in lines.items():
                values = sorted(line)
                estimates = [line[value].estimate(measure) for value in values]
                middle, low, high = np.array(estimates, float).T
                shade = colour(1 + methods.index(method))
                axes.plot(values, middle, "-o", ms=3, color=shade, label=label(method))
                axes.fill_between(values, low, high, color=shade, alpha=0.15, lw=0)
            axes.set(title=title, xlabel=axis, ylabel=name, xscale="log")
            axes.set_xticks(ticks, map(str, ticks))
            axes.minorticks_off()
        pair[0].legend(fontsize=8)
    return Plate("benchmark_curves", "Curves, with 95% intervals over authors.", figure)
