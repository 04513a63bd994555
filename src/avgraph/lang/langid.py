"""The naive Bayes model of langid.py (Lui and Baldwin, 2012), applied with array arithmetic.

py3langid walks a text byte by byte through an automaton whose states stand for runs of up to four
bytes. A state thus depends on the last four bytes alone, so all are found at once, in four steps.
The scores are py3langid's own, without its prior.
"""

from functools import cache

import numpy as np

from avgraph.lang.names import NAMES

LONGEST_RUN = 4
_SAME_AS = {"nb": "no"}


class Langid:
    def __init__(self) -> None:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        model = LanguageIdentifier.from_pickled_model(MODEL_FILE)
        codes = [_SAME_AS.get(code, code) for code in model.nb_classes]
        named = [column for column, code in enumerate(codes) if code in NAMES]
        self.codes: list[str] = [codes[column] for column in named]
        self._next_state = np.asarray(model.tk_nextmove)  # [states * 256]
        features = np.full((len(self._next_state) // 256, LONGEST_RUN), -1)
        for state, found in model.tk_output.items():
            features[state, : len(found)] = found
        no_feature = np.zeros_like(model.nb_ptc[:1])
        weights = np.concatenate([model.nb_ptc, no_feature]).take(named, axis=1)
        self._state_scores = np.zeros((len(features), len(self.codes)), dtype=np.float32)
        for column in features.T:
            self._state_scores += weights[column]

    def log_likelihoods(self, pieces: np.ndarray) -> np.ndarray:
        """Score [pieces, bytes] of UTF-8 under each language. Returns [pieces, languages]."""
        states = self._next_state[pieces]
        for _ in range(LONGEST_RUN - 1):
            moves = states[:, :-1].astype(np.intp) * 256 + pieces[:, 1:]
            states[:, 1:] = self._next_state.take(moves)
        return np.ones(pieces.shape[1], dtype=np.float32) @ self._state_scores.take(states, axis=0)


@cache
def load_langid() -> Langid:
    return Langid()
