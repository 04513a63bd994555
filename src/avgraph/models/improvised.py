"""A model for a language that has no built-in one, learnt in a moment from the user's own texts.

It knows no authors, so it has no calibration, and gives ratios only beside reference texts.
"""

from collections.abc import Sequence

from avgraph.encoders.counts import CountEncoder
from avgraph.encoders.joint import JointEncoder
from avgraph.encoders.views import VIEWS
from avgraph.encoders.vocabulary import Vocabulary
from avgraph.evidence.domain import Domain, Usual
from avgraph.evidence.reference import ReferenceRule
from avgraph.evidence.style import Ceiling, Style
from avgraph.lang.detection import NoLanguage, language_name
from avgraph.lang.registry import learn_language, open_language
from avgraph.models.verifier import Limits, Model
from avgraph.text.cleaning import fingerprint

LEAST_WORDS, LEAST_PIECES, MOST_PIECES, PIECE_WORDS = 3000, 10, 400, 600
FREQUENT_WORDS, FEATURES, PIECE_TOKENS, MIN_TOKENS = 150, 5000, 900, 20


class _Silent:
    def profile(self, style: Style) -> None:
        """It needs nothing of a side."""

    def weigh(self, known: None, questioned: None) -> float:
        return 0.0

    def ceilings(self, known: None, questioned: None) -> list[Ceiling]:
        return []

    def by_grammar(self, known: Style, questioned: Style) -> None:
        """It has no opinion."""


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
    unreached = {2**40: Usual(means=[], deviations=[])}
    return Model(
        language,
        JointEncoder(counts, PIECE_TOKENS),
        _Silent(),
        ReferenceRule(),
        Domain(usual=unreached, onset=1, limit=1),
        Limits(min_tokens=MIN_TOKENS, highest=1),
        record=None,
        settings={},
        is_own=False,
    )
