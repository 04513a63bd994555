"""Models of formats 1 and 2, as format 3 would have written them. Nothing else knows those formats.

A verifier keeps its encoder and its regression. Its cautions, and its rule for reference texts,
give way to today's.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from avgraph.evidence.cohort import WORDING
from avgraph.models.portable import portable_backend

Fields = dict[str, Any]
Arrays = dict[str, np.ndarray]

# Format 1 used the standard English tagger, and recorded no checksum of it.
_LANGUAGE = {"code": "en", "tagger": {"sha256": None}}
_VIEW_WEIGHTS = {"graph": 1, "phrases": 1, "words": 1, "characters": 1, "punctuation": 0.5}
_EVIDENCE = (
    "likeness wording network_likeness common_likeness common_size genre_gap word_length halves "
    "several cohesion known_common_size"
).split()
_FAR = 100  # standard deviations


def migrated(fields: Fields, arrays: Arrays) -> tuple[Fields, Arrays]:
    if fields["kind"] == "verifier" and fields["format"] == 1:
        verifier, arrays = _from_format_1(fields["verifier"], arrays, fields["avgraph"])
        return fields | {"verifier": verifier}, arrays
    if fields["kind"] == "verifier" and fields["format"] == 2:
        return fields | {"verifier": _from_format_2(fields["verifier"], fields["avgraph"])}, arrays
    if fields["format"] in (1, 2):
        return fields | {"description": _described(fields["kind"], fields["description"])}, arrays
    return fields, arrays


def _described(kind: str, old: Fields) -> Fields:
    """Fill in what a paper's model left to the defaults of its day."""
    about = {"language": _LANGUAGE} | {key: x for key, x in old.items() if key != "treatment"}
    if kind == "siamese":
        return about | {"training": {"edge_scale": 1} | old.get("training", {})}
    return {"parser_sha256": None} | about


def _from_format_1(old: Fields, arrays: Arrays, release: str) -> tuple[Fields, Arrays]:
    views = [
        {"name": name, "weight": _VIEW_WEIGHTS[name], "features": features}
        for name, features in old["features"]
    ]
    for view in views:
        if view["name"] == "characters":
            view["name"] = "running_characters"
    kind = "corrected_counts" if old["has_network"] else "counts"
    counts = {"kind": kind, "frequent_words": old["frequent_words"], "views": views}
    # Its cohort was each training author's mean vector, which serve as the common directions.
    cohort = arrays["cohort"]
    common = (cohort - cohort.sum(0) / max(len(cohort), 1)) / max(len(cohort), 1) ** 0.5
    arrays = {name.replace("network.", "correction."): array for name, array in arrays.items()}
    arrays |= {"common": common, "weights": np.ones_like(arrays["scale"])}
    fit = old["calibration"]
    names = ("likeness", "common_likeness", "common_size", "one")
    terms = [(n, 1, w) for n, w in zip(names, [*fit["weights"], fit["offset"]], strict=True)]
    regression = _regression([*terms, ("one", 2, fit["drift"])], 1000, fit["longest"])
    verifier = {
        "settings": {},
        "language": _LANGUAGE,
        "min_tokens": old["min_tokens"],
        "piece_tokens": old["piece_tokens"],
        "pooling": 1,
        "encoders": [counts | {"saturation": None}],
        "usual": old["domain"]["usual"],
        "kind_space": None,
        "backend": _backend(regression, None, fit, old["domain"]["limit"], None),
        "record": _record(old["record"], release),
    }
    return verifier, arrays


def _from_format_2(old: Fields, release: str) -> Fields:
    fit, domain = old["calibration"], old["domain"]
    counts, *network = old["encoders"]
    wording = [f"{view['name']}_likeness" for view in counts["views"] if view["name"] in WORDING]
    is_english = old["language"]["code"] == "en"
    # Each of its measures, as a sum of today's. Other languages had no length of words.
    parts: dict[str, list[tuple[str, float]]] = {name: [(name, 1)] for name in _EVIDENCE}
    parts["wording"] = [(name, 1) for name in wording]
    parts["grammar"] = [("likeness", 1), *((name, -1) for name in wording)]
    means = dict(zip(_EVIDENCE, fit["means"], strict=True))
    means["grammar"] = means["likeness"] - means["wording"]
    if not network:
        parts["network_likeness"] = []
    if not is_english:
        parts["word_length"] = [("one", 4.25)]

    def regression(names: list[str], weights: list[float]) -> Fields:
        terms = []
        for power, (*own, offset) in enumerate(np.reshape(weights, (2, -1)).tolist()):
            for name, weight in zip(names, own, strict=True):
                terms += [(measure, power, factor * weight) for measure, factor in parts[name]]
                offset -= weight * means[name]
            terms.append(("one", power, offset))
        return _regression(terms, fit["half_reliable"], fit["longest"])

    alone = regression(_EVIDENCE, fit["weights"])
    grammar = regression(["grammar", "network_likeness", "word_length"], fit["grammar_weights"])
    # A model that was meant for unseen kinds had further cautions, for which these must stand in.
    margins = _cautious(is_english) if fit["transfer"] else None
    limit = domain["onset"] if domain.get("territory") else domain["limit"]
    return {
        "settings": old["settings"],
        "language": old["language"],
        "min_tokens": old["limits"]["min_tokens"],
        "piece_tokens": old["piece_tokens"],
        "pooling": 0.5,
        "encoders": [counts | {"saturation": None}, *network],
        "usual": domain["usual"],
        "kind_space": None,
        "backend": _backend(alone, grammar, fit, limit, margins),
        "record": _record(old["record"], release),
    }


def _cautious(is_english: bool) -> Fields:
    """Its cautions allowed formal English no "same author", and no ratio exceeds 100."""
    margins = dict(portable_backend().with_reference.calibration.margins)
    return margins | {"for_one_if_formal": (0.2, 0.2), "formal": 4.3 if is_english else None}


def _regression(terms: Iterable[tuple[str, int, float]], half: int, longest: int) -> Fields:
    return {
        "lengths": {"half": half, "longest": longest},
        "terms": [{"measure": name, "power": power, "weight": x} for name, power, x in terms],
        "layer": None,
    }


def _backend(
    regression: Fields, grammar: Fields | None, fit: Fields, novelty: float, margins: Fields | None
) -> Fields:
    """`novelty` is the highest at which a case got a verdict."""
    whole = dict.fromkeys(("for_two", "for_one", "for_one_if_formal"), (1, 1)) | {"formal": None}
    bounds = {"lowest": fit["lowest"], "highest": fit["highest"]}
    # From a centre far below every case, only a high novelty is an outlier.
    outliers = {"measures": ["novelty"], "centre": [-_FAR], "whitening": [[1]], "background": []}
    return dict(portable_backend()) | {
        "alone": {"regression": regression, "margins": margins or whole} | bounds,
        "outliers": outliers | {"limit": _FAR + novelty},
        "grammar": grammar,
    }


def _record(old: Fields, release: str) -> Fields:
    about = {key: old[key] for key in ("corpus", "authors", "texts")}
    lacked: Fields = {
        "kinds": 1,
        "worst_false_same": None,
        "worst_false_different": None,
        "bands": [],
    }
    outcomes = lacked | {key: x for key, x in old.items() if key not in (*about, "types")}
    return about | {
        "types": old.get("types", []),
        "alone": outcomes,
        "with_reference": None,
        "measured_by": release,
    }
