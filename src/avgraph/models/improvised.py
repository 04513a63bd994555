"""A model for a language that has no built-in one, learnt in a moment from the user's own texts.

It knows no authors, so it has no calibration, and gives ratios only beside reference texts.
"""

from collections.abc import Sequence

import numpy as np

from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.joint import JointEncoder
from avgraph.encoders.views import VIEWS
from avgraph.encoders.vocabulary import Vocabulary
from avgraph.evidence.quality import POOLING, FrontEnd
from avgraph.lang.detection import NoLanguage, language_name
from avgraph.lang.registry import learn_language, open_language
from avgraph.models.portable import portable_backend
from avgraph.models.verifier import Model
from avgraph.text.cleaning import fingerprint

LEAST_WORDS, LEAST_PIECES, MOST_PIECES, PIECE_WORDS = 3000, 10, 400, 600
FREQUENT_WORDS, FEATURES, PIECE_TOKENS, MIN_TOKENS = 150, 5000, 900, 20


def improvise(code: str, texts: Sequence[str], cure: str) -> Model:
    """`cure` says where more texts should be given."""
    split = [text.split() for text in sorted(set(texts), key=fingerprint)]
    total = sum(map(len, split))
    if total < LEAST_WORDS:
        raise NoLanguage(
            f"There is no built-in model for {language_name(code)}. avgraph can learn one from "
            f"{LEAST_WORDS:,} words or more in that language, but has {total:,}. {cure}"
        )
    size = min(PIECE_WORDS, total // LEAST_PIECES)
    # Every text's first piece comes before any second one, so that no long text speaks for all.
    places = sorted((at, n) for n, words in enumerate(split) for at in range(0, len(words), size))
    pieces = [" ".join(split[number][at : at + size]) for at, number in places[:MOST_PIECES]]
    owners = list(map(str, range(len(pieces))))
    language = open_language(learn_language(code, pieces, owners))
    sample = [tokens for tokens in language.annotate(pieces) if len(tokens)]
    vocabulary = Vocabulary.learn(sample, owners[: len(sample)], VIEWS, FREQUENT_WORDS, FEATURES)
    counts = CountEncoder.learn(vocabulary, list(map(vocabulary.find, sample)))
    encoder = JointEncoder(counts, PIECE_TOKENS)
    no_directions = np.zeros((0, encoder.width), np.float32)
    front = FrontEnd(language, encoder, no_directions, usual={}, pooling=POOLING)
    return Model(front, portable_backend(), MIN_TOKENS, record=None, settings={}, is_own=False)
