"""Vectors of style in scikit-learn."""

from collections.abc import Iterable
from os import PathLike
from typing import Self

import numpy as np

from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_whole
from avgraph.models.verifier import Model
from avgraph.tasks.choice import Choice
from avgraph.tasks.embed import style_vectors
from avgraph.text.prose import Prose

require_whole("sklearn", "StyleEncoder")
from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils import Tags  # noqa: E402


class StyleEncoder(TransformerMixin, BaseEstimator):
    """Turns texts into vectors of length 1, whose products are high for texts by one author.

    With a built-in or saved model it learns nothing, so it cannot leak between folds. A text under
    the model's minimum length gets zeros, as does one in another language than a saved model's.

    Args:
        model: "builtin", or the folder of a saved verifier.
        language: An ISO 639-1 code, or None for that of the texts given to `fit`. A language with
            no built-in model is learnt from those texts.
        keep_all: Do not leave out quoted mail, reference lists and the like.
    """

    def __init__(
        self,
        model: str | PathLike[str] = "builtin",
        language: str | None = None,
        keep_all: bool = False,
    ) -> None:
        self.model, self.language, self.keep_all = model, language, keep_all

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        """Open the model for these texts."""
        self._reader = self._reader_for(self._texts(X) if X is not None else [])
        return self

    def transform(self, X: Iterable[str]) -> np.ndarray:
        """Return [texts, width] in float32. X is texts, not file names, or one column of them."""
        return self._vectors(self._texts(X))

    def fit_transform(self, X: Iterable[str], y: object = None) -> np.ndarray:
        texts = self._texts(X)  # a generator can be read only once
        return self.fit(texts)._vectors(texts)  # `transform` would give a frame a new index

    def _vectors(self, texts: list[Prose]) -> np.ndarray:
        choice, model = self._opened()
        vectors = np.empty((len(texts), model.encoder.width), np.float32)
        for row, vector in zip(vectors, style_vectors(choice, model, texts), strict=True):
            row[:] = vector
        return vectors

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        _, model = self._opened()
        return np.array([f"style{n}" for n in range(model.encoder.width)], dtype=object)

    def _texts(self, X: Iterable[str]) -> list[Prose]:
        if isinstance(X, str | bytes):
            raise AvgraphError("StyleEncoder takes a list of texts, not one text.")
        if getattr(X, "ndim", 1) == 2 or hasattr(X, "columns"):  # a frame would yield its header
            if np.shape(table := np.asarray(X, dtype=object))[1] != 1:
                raise AvgraphError("StyleEncoder takes one column of texts. Select it first.")
            X = table[:, 0]
        choice = Choice(keep_all=self.keep_all)
        return [choice.prose(text, f"text {number}") for number, text in enumerate(X, start=1)]

    def _reader_for(self, texts: list[Prose]) -> tuple[Choice, Model]:
        choice = Choice.of(self.model, self.language, self.keep_all)
        return choice, choice.model_for(texts, "Fit it on more texts.")

    def _opened(self) -> tuple[Choice, Model]:
        return getattr(self, "_reader", None) or self._reader_for([])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = []
        return tags
