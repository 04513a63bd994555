"""The figures of the attribution network."""

from typing import get_args

import numpy as np
import polars as pl
from sklearn.metrics import confusion_matrix

from avgraph.papers.poster.published_tables import ABLATIONS, MODELS, measured
from avgraph.papers.poster.settings import Variant
from avgraph.reporting.drawing import BLUE, GREY, Plate, label, new_figure

TREE_WORDS = 12


def dependency_tree(parses: pl.DataFrame) -> Plate:
    """Draw the first sentence whose length is nearest to a dozen words."""
    sizes = parses.group_by("doc_id", "sentence", maintain_order=True).len()
    nearest = sizes.sort((pl.col("len").cast(int) - TREE_WORDS).abs(), maintain_order=True).head(1)
    words = parses.join(nearest, on=["doc_id", "sentence"], maintain_order="left").head(40)
    figure = new_figure(max(6, 0.85 * len(words)), 3.4)
    axes, top = figure.subplots(), 1.0
    for place, word, tag, head, relation in words[
        "position", "word", "tag", "head", "relation"
    ].rows():
        axes.text(place, -0.1, label(word, 13), ha="center", va="top")
        axes.text(place, -0.45, tag, ha="center", va="top", color=GREY)
        if head != place:
            height, angles = 0.55 * abs(head - place) ** 0.7, np.linspace(0, np.pi, 40)
            start = head + 0.1 * np.sign(place - head)
            x = (start + place) / 2 + (start - place) / 2 * np.cos(angles)
            axes.plot(x, 0.08 + height * np.sin(angles), "-", color=BLUE, lw=1)
            axes.plot(place, 0.08, "v", color=BLUE, ms=4)
            backing = {"fc": "white", "ec": "none", "pad": 0.8}
            axes.text(
                x[20], height + 0.08, relation, ha="center", va="center", size=8, bbox=backing
            )
            top = max(top, height)
    axes.set(xlim=(-0.6, len(words) - 0.4), ylim=(-0.8, top + 0.3))
    axes.set_axis_off()
    return Plate("dependency_tree", "One sentence's dependency tree. Arrows leave heads.", figure)


def confusions(predictions: pl.DataFrame) -> Plate:
    authors = sorted({*predictions["author"], *predictions["predicted"]})
    truth, predicted = (predictions[name].to_list() for name in ("author", "predicted"))
    shares = confusion_matrix(truth, predicted, labels=authors, normalize="true")
    side = min(3.5 + 0.12 * len(authors), 12)
    figure = new_figure(side + 0.8, side)
    axes = figure.subplots()
    image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    figure.colorbar(image, shrink=0.6, label="Share of the author's test texts")
    if len(authors) <= 80:
        names = [label(author) or "(no answer)" for author in authors]
        axes.set_xticks(range(len(names)), names, rotation=90, size=7)
        axes.set_yticks(range(len(names)), names, size=7)
    axes.set(xlabel="Predicted author", ylabel="True author")
    return Plate("confusion", "The saved model's confusion matrix on the test texts.", figure)


def ablations(metrics: pl.DataFrame) -> Plate:
    names = {method: name for method, (name, _) in MODELS.items() if method in get_args(Variant)}
    names |= ABLATIONS
    scores = {
        name: s for method, name in names.items() if (s := measured(metrics, method, "accuracy"))
    }
    figure = new_figure(7, 1 + 0.3 * len(scores))
    axes = figure.subplots()
    spreads = [score.deviation or 0 for score in scores.values()]
    values = np.array([score.value for score in scores.values()])
    bars = axes.barh(list(scores), values, xerr=spreads, color=BLUE)
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set(xlabel="Test accuracy (%)", xlim=(0, 105))
    axes.invert_yaxis()
    return Plate("ablations", "The accuracy of each variant of the network.", figure)


def attention(sentences: pl.DataFrame) -> Plate:
    figure = new_figure(9, 1.5 + 0.26 * len(sentences))
    axes = figure.subplots()
    image = axes.imshow(sentences["weights"].to_list(), cmap="Blues", vmin=0, aspect="auto")
    figure.colorbar(image, shrink=0.7, label="Attention, mean of the heads")
    starts = [f"{label(text, 56)}  {n}" for n, text in enumerate(sentences["text"], start=1)]
    axes.set_yticks(range(len(starts)), starts, size=8)
    axes.set_xticks(range(len(starts)), [str(n + 1) for n in range(len(starts))], size=8)
    axes.set_xlabel("Sentence attended to")
    caption = (
        "How much each sentence of one held-out text attends to each other, in the whole network."
    )
    return Plate("attention", caption, figure)
