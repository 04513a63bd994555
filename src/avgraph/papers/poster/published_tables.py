"""The poster's tables, for the corpus at hand."""

import polars as pl

from avgraph.papers.poster.settings import AttributionSettings
from avgraph.reporting.tabulation import Entry, Number, Table

# Each method's name, and its accuracy on CCAT50 in Zhang and Erlebacher's poster.
MODELS = {
    "whole": ("Whole network", 84.08),
    "no_inter_sentence": ("Without the inter-sentence network", 83.4),
    "semantic": ("Semantic only", 82.44),
    "syntactic": ("Syntactic only", 71.28),
    "no_intra_sentence": ("Syntactic only, without the intra-sentence network", 45.88),
    "character_svm": ("Baseline: character 3-gram SVM", None),
    "cosine_delta": ("Baseline: Cosine Delta", None),
    "saved_model": ("avgraph's saved model: network and n-grams", None),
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


def attribution_tables(
    metrics: pl.DataFrame, masked: dict[str, float], settings: AttributionSettings
) -> list[Table]:
    def scores(method: str) -> list[Entry]:
        return [measured(metrics, method, metric) for metric in ("accuracy", "macro_f1")]

    seeds = (
        f"Mean ± standard deviation of {settings.seeds} seeds" if settings.seeds > 1 else "One seed"
    )
    state = "fine-tuned" if settings.network.fine_tune else "frozen"
    setup = f"Percent, on the test texts. {seeds}; {settings.encoder.name}, {state}."
    ran = set(metrics["method"])
    return [
        Table(
            "attribution",
            f"{setup} The last column is the poster's, for CCAT50 and a fine-tuned BERT. "
            "The baselines and the saved model also train on the validation texts.",
            ["Method", "Accuracy", "Macro F1", "Poster, CCAT50"],
            [
                [name, *scores(method), Number(poster) if poster else None]
                for method, (name, poster) in MODELS.items()
                if method in ran
            ],
        ),
        Table(
            "attribution_ablations",
            f"The whole network without one feature. {setup}",
            ["Method", "Accuracy", "Macro F1"],
            [[name, *scores(method)] for method, name in ABLATIONS.items() if method in ran],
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
