"""The poster's tables, for the corpus at hand."""

import polars as pl

from avgraph.base.errors import counted
from avgraph.papers.poster.settings import AttributionSettings
from avgraph.reporting.tabulation import Entry, Number, Table

# Each method's name, and its accuracy on CCAT50 in Zhang and Erlebacher's poster.
MODELS = {
    "whole": ("Whole network", 84.08),
    "no_inter_sentence": ("Without the inter-sentence network", 83.4),
    "semantic": ("Semantic only", 82.44),
    "syntactic": ("Syntactic only", 71.28),
    "no_intra_sentence": ("Syntactic only, without the intra-sentence network", 45.88),
    "tags_and_trees": ("Syntactic only, without word length and frequency", None),
    "pooled_tags": ("POS states alone, pooled", None),
    "character_svm": ("Baseline: character 3-gram SVM", None),
    "cosine_delta": ("Baseline: Cosine Delta", None),
    "saved_model": ("avgraph's saved model: network and n-grams", None),
}
# The published accuracies on CCAT50 that the poster sets beside its own.
QUOTED = {
    "Syntax-CNN (Zhang et al., 2018)": 81.00,
    "Style-HAN (Jafariakinabad and Hua, 2021)": 82.35,
    "MCSAN (Wu et al., 2021)": 83.42,
    "The poster's network": 84.08,
}
ABLATIONS = {
    "whole": "Whole network",
    "no_word_order": "Without word order",
    "no_word_length": "Without word length",
    "no_word_frequency": "Without word frequency",
    "no_dependency_type": "Without dependency type",
    "no_sentence_order": "Without sentence order",
}


def measured(metrics: pl.DataFrame, method: str, metric: str) -> Number | None:
    return Number.over_seeds(metrics.filter(method=method, split="test", metric=metric)["value"])


def attribution_finding(metrics: pl.DataFrame, tested: int) -> str:
    saved, svm, whole = (
        measured(metrics, method, "accuracy")
        for method in ("saved_model", "character_svm", "whole")
    )
    network = f" The poster's network alone names {whole}%." if whole else ""
    return (
        f"The saved model names the author of {saved}% of {counted(tested, 'test text')}, and a "
        f"character 3-gram SVM of {svm}%.{network} The poster has {MODELS['whole'][1]}%, on CCAT50."
    )


def attribution_tables(
    metrics: pl.DataFrame, masked: dict[str, float], settings: AttributionSettings
) -> list[Table]:
    def rows(names: dict[str, str]) -> dict[str, list[Entry]]:
        found = {m: a for m in names if (a := measured(metrics, m, "accuracy"))}
        highest = max((accuracy.value or 0 for accuracy in found.values()), default=0)
        return {
            method: [
                names[method],
                accuracy._replace(best=accuracy.value == highest),
                measured(metrics, method, "macro_f1"),
            ]
            for method, accuracy in found.items()
        }

    seeds = (
        f"Mean ± standard deviation of {settings.seeds} seeds" if settings.seeds > 1 else "One seed"
    )
    state = "fine-tuned" if settings.network.fine_tune else "frozen"
    setup = (
        f"Percent, on the test texts, with the highest in bold. {seeds}; "
        f"{settings.encoder.name}, {state}."
    )
    models = rows({method: name for method, (name, _) in MODELS.items()})
    posters = {method: Number(poster) for method, (_, poster) in MODELS.items() if poster}
    return [
        Table(
            "attribution",
            f"{setup} The last column is the poster's, for CCAT50 and a fine-tuned BERT. "
            "The baselines and the saved model also learn from the validation texts.",
            ["Method", "Accuracy", "Macro F1", "Poster, CCAT50"],
            [[*row, posters.get(method)] for method, row in models.items()],
        ),
        Table(
            "attribution_published",
            "The accuracies that the poster compares, on CCAT50. These are its own figures, and "
            "avgraph has measured none of them. It does not say which split they are for.",
            ["Method", "Poster, CCAT50"],
            [
                [name, Number(accuracy, best=accuracy == max(QUOTED.values()))]
                for name, accuracy in QUOTED.items()
            ],
        ),
        Table(
            "attribution_ablations",
            f"The whole network without one feature. {setup}",
            ["Method", "Accuracy", "Macro F1"],
            list(rows(ABLATIONS).values()),
        ),
        Table(
            "pos_model",
            "Percent of masked tags guessed right, on the validation texts.",
            ["Guess", "Accuracy"],
            [
                ["POS language model", Number(100 * masked["masked_accuracy"])],
                ["The most frequent tag", Number(100 * masked["most_frequent_tag"])],
            ],
        ),
    ]
