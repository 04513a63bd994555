"""NLTK's tagger, which the papers use: its place in the cache, and its tags as the 38 labels."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from avgraph.base.cache import blaming_download, cache_folder, cached
from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_whole
from avgraph.lang.english.perceptron import SCALE, Perceptron
from avgraph.lang.labels import LABELS, OTHER, PUNCTUATION


def standard_classes(texts: Sequence[Sequence[str]], sha256: str | None) -> Iterator[list[str]]:
    perceptron = load_perceptron()
    if sha256 and sha256 != perceptron.sha256:
        raise AvgraphError(
            f"The tagger in {cache_folder()} is not the one that this model was trained with. "
            "Set AVGRAPH_CACHE to a copy of the cache that trained it, or train it again."
        )
    labels = np.array([tag if tag in LABELS else OTHER for tag in perceptron.tags], dtype=object)
    marks = {word for word in set().union(*texts) if not any(map(str.isalnum, word))}
    for words, found in zip(texts, perceptron.tag(texts), strict=True):
        yield [
            PUNCTUATION if word in marks else label
            for word, label in zip(words, labels[found].tolist(), strict=True)
        ]


@cache
def load_perceptron() -> Perceptron:
    folder = cached("perceptron-1", _convert)
    with blaming_download(folder):
        names = json.loads((folder / "names.json").read_bytes())
        return Perceptron(weights=load_file(folder / "weights.safetensors")["weights"], **names)


def _convert(folder: Path) -> None:
    """Store NLTK's weights as one table, which loads ten times as fast, and without NLTK."""
    require_whole("nltk", "The paper's tagger")
    from avgraph.lang.english.nltk_data import nltk_tagger

    tagger = nltk_tagger()
    tags = sorted(tagger.classes)
    columns = {tag: column for column, tag in enumerate(tags)}
    weights = np.zeros((1 + len(tagger.model.weights), len(tags)), dtype=np.int32)
    for row, by_tag in enumerate(tagger.model.weights.values(), start=1):
        for tag, weight in by_tag.items():
            weights[row, columns[tag]] = round(weight * SCALE)
    (folder / "weights.safetensors").write_bytes(save({"weights": weights}))
    names = {"features": list(tagger.model.weights), "fixed": tagger.tagdict, "tags": tags}
    (folder / "names.json").write_text(json.dumps(names))
