"""Vectors of style in scikit-learn."""

from collections.abc import Iterable
from os import PathLike
from typing import Self

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_whole
from avgraph.models.builtin import find_model
from avgraph.models.verifier import Model
from avgraph.models.verifier_files import load_verifier
from avgraph.tasks.embed import style_vectors
from avgraph.text.cleaning import clean_text

require_whole("sklearn", "StyleEncoder")
from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils import Tags  # noqa: E402


class StyleEncoder(TransformerMixin, BaseEstimator):
    """Turns texts into vectors of length 1, whose products are high for texts by one author.

    It learns nothing from the texts that it is given, so it cannot leak between folds. A text
    under the model's minimum length gets zeros.

    Args:
        model: "builtin", or the folder of a saved verifier.
    """

    def __init__(self, model: str | PathLike[str] = "builtin") -> None:
        self.model = model

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        """Open the model."""
        self._model = load_verifier(find_model(self.model))
        return self

    def transform(self, X: Iterable[str]) -> np.ndarray:
        """Return [texts, width] in float32. X is texts, not file names, or one column of them."""
        if isinstance(X, str | bytes):
            raise AvgraphError("StyleEncoder takes a list of texts, not one text.")
        if getattr(X, "ndim", 1) == 2 or hasattr(X, "columns"):  # a frame would yield its header
            if np.shape(table := np.asarray(X, dtype=object))[1] != 1:
                raise AvgraphError("StyleEncoder takes one column of texts. Select it first.")
            X = table[:, 0]
        texts = [clean_text(text, f"text {number}") for number, text in enumerate(X, start=1)]
        model = self._opened()
        vectors = np.empty((len(texts), model.encoder.width), np.float32)
        for row, vector in zip(vectors, style_vectors(model, texts, len(texts)), strict=True):
            row[:] = vector
        return vectors

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return np.array([f"style{n}" for n in range(self._opened().encoder.width)], dtype=object)

    def _opened(self) -> Model:
        return getattr(self, "_model", None) or load_verifier(find_model(self.model))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = []
        return tags
