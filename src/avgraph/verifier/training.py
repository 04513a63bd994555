"""Train the verifier: a space on all authors, calibrated by spaces that each left some out."""

import logging
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from avgraph.progress import track
from avgraph.settings import VerifierSettings
from avgraph.splits.folds import author_folds, matched_pairs
from avgraph.splits.usable import Text, by_author
from avgraph.tokens.tagging import Writing
from avgraph.verifier.calibration import Calibration
from avgraph.verifier.domain import Domain, divergences, windows_within
from avgraph.verifier.fitting import Sample, fit_space, random_crop
from avgraph.verifier.model import Model
from avgraph.verifier.record import TrackRecord
from avgraph.verifier.space import Space, Style, evidence
from avgraph.verifier.vocabulary import Vocabulary

log = logging.getLogger(__name__)
PAIRS_A_FOLD = 2000
SHORTEST_CROP, LONGEST_PIECE = 40, 2000  # tokens
TEXTS_EACH = 8  # the fewest of one author that are kept when a corpus is too large


class Trial(NamedTuple):
    """A pair of held-out authors' sides."""

    evidence: np.ndarray
    tokens: tuple[int, int]
    same: bool
    whole: bool  # one uncut text on each side


def manageable(texts: list[Text], most: int, seed: int) -> list[Text]:
    """Return at most `most` texts, drawn evenly from as many authors as can have several each."""
    if len(texts) <= most:
        return texts
    generator = random.Random(seed)
    groups = sorted(by_author(texts).values(), key=lambda group: -min(len(group), TEXTS_EACH))
    room = np.cumsum([min(len(group), TEXTS_EACH) for group in groups]) <= most
    shuffled = [generator.sample(group, len(group)) for group in groups[: room.sum()]]
    turns = sorted((turn, text.doc_id) for group in shuffled for turn, text in enumerate(group))
    kept = {doc_id for _, doc_id in turns[:most]}
    log.warning(
        "Note: the verifier uses %d of %d texts (`verifier.max_texts`).", len(kept), len(texts)
    )
    return [text for text in texts if text.doc_id in kept]


def train_verifier(
    texts: list[Text],
    writings: Sequence[Writing],
    settings: VerifierSettings,
    min_tokens: int,
    seed: int,
    corpus: str,
) -> Model:
    folds = author_folds(texts, settings.folds)
    vocabulary = Vocabulary.learn(writings, [text.author for text in texts], settings)
    passages = [vocabulary.encode(writing) for writing in track(writings, "Counting features")]
    piece_tokens = int(
        np.clip(1.2 * np.quantile(list(map(len, passages)), 0.9), 100, LONGEST_PIECE)
    )
    sample = Sample.of(texts, [p.cut(0, min(len(p), LONGEST_PIECE)) for p in passages])
    generator = np.random.default_rng(seed)
    trials: list[Trial] = []
    novelties, all_pairs = {}, []
    for rows in track(folds, "Calibrating on held-out authors"):
        others = np.setdiff1d(np.arange(len(texts)), rows)
        space = fit_space(vocabulary, sample.take(others), piece_tokens, settings, seed)
        all_pairs.append(matched_pairs(texts, rows, PAIRS_A_FOLD, seed))
        trials += _trials(space, sample, texts, rows, all_pairs[-1], generator)
        for row in rows:
            passage = sample.passages[row]
            novelties[row] = {w: divergences(space, passage, w) for w in windows_within(passage)}
    found, tokens, same, whole = map(np.array, zip(*trials, strict=True))
    authors = len(set(sample.authors))
    calibration = Calibration.fit(found, tokens, same, whole, authors)
    ratios = calibration.answer(calibration.log10_lr(calibration.score(found), tokens))
    return Model(
        fit_space(vocabulary, sample, piece_tokens, settings, seed),
        calibration,
        Domain.fit([novelties[row] for row in range(len(texts))], np.concatenate(all_pairs)),
        TrackRecord.measure(ratios[whole], same[whole], corpus, authors, len(texts)),
        min_tokens,
    )


def _trials(
    space: Space,
    sample: Sample,
    texts: list[Text],
    rows: np.ndarray,
    pairs: np.ndarray,
    generator: np.random.Generator,
) -> Iterator[Trial]:
    """Try each pair whole, and once more with cut texts or with several known texts."""
    whole = {row: space.style([sample.passages[row]]) for row in rows}
    cut = {
        row: space.style([random_crop(passage, SHORTEST_CROP / len(passage), generator)])
        for row in rows
        for passage in [sample.passages[row]]
    }
    alike = defaultdict(list)
    for row in rows:
        alike[texts[row].author, texts[row].discourse_type].append(row)

    def pooled(first: int, questioned: int) -> Style:
        source = sample.sources[questioned]
        others = alike[texts[first].author, texts[first].discourse_type]
        others = [row for row in others if row != first and sample.sources[row] != source]
        styles = [whole[row] for row in [first, *generator.permutation(others)[:3]]]
        tokens = sum(style.tokens for style in styles)
        return space.style_at(np.sum([s.vector * (s.tokens / tokens) for s in styles], 0), tokens)

    for number, (a, b) in enumerate(pairs):
        turn = number // 2 % 3  # a pair and its control are varied alike
        varied = (pooled(a, b), whole[b]) if turn == 0 else ((whole, cut)[turn - 1][a], cut[b])
        for sides, uncut in (((whole[a], whole[b]), True), (varied, False)):
            tokens = sides[0].tokens, sides[1].tokens
            yield Trial(evidence(*sides), tokens, texts[a].author == texts[b].author, uncut)
