"""Texts whose changes of writer are known, on which the model of a sequence is fitted."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.corpus.collaborations import Writers, Written, paragraphs_in, with_two_sources
from avgraph.corpus.folds import author_folds
from avgraph.corpus.records import Document
from avgraph.corpus.sampling import draw_writers
from avgraph.corpus.style_change import PRIOR_BY_PARAGRAPH, read_threads
from avgraph.lang.detection import ENGLISH
from avgraph.models.builtin import builtin_model
from avgraph.models.improvised import LEAST_WORDS, improvise
from avgraph.models.verifier import Model
from avgraph.tasks.candidates import Candidates
from avgraph.tasks.paragraphs import Paragraphs, token_bounds
from avgraph.tasks.rolling import Known
from avgraph.tasks.segment import LEAST_TOKENS
from avgraph.text.sentences import sentence_spans
from avgraph.training.encoder import Groundwork
from avgraph.training.front import fit_front
from avgraph.training.settings import TrialCounts, VerifierSettings

JOINED_WORDS = 200  # at least, in each of two texts that are joined
TURN_WORDS, TURNS = (300, 700, 1500, 1500), (4, 5, 6)
LONG_TURN_WORDS, LONG_TURNS = (3000, 4000), (2, 2, 3)
POST_WORDS, POSTS = (1, 40, 100, 200), (3, 4, 5, 8)
CANDIDATES, KNOWN_WORDS = (2, 2, 3, 5, 8), (2000, 5000, 10_000)
ONE_SUBJECT, SHARED_WORDS = 0.2, (0.1, 0.2, 0.4)  # shares of the texts, and of uncommon words
POOL_WORDS = 4  # with each ending
_WORD = re.compile(r"[^\W\d_]{4,}(?!\w|['’])")
BY_SENTENCE = 6  # one text in so many is also cut into sentences


class Trial(NamedTuple):
    text: Paragraphs
    authors: np.ndarray  # of each paragraph
    priors: tuple[float | None, ...]  # that a user might state. None is the default
    weight: float = 1
    known: Known | None = None

    @property
    def changes(self) -> np.ndarray:
        return self.authors[:-1] != self.authors[1:]


class Trials:
    """Under the default prior, half of the texts have one writer."""

    def __init__(self, model: Model, seed: int, improvises: bool = False) -> None:
        self.model = model
        self.generator = random.Random(seed)
        self.improvises = improvises  # a model from each text, as in a language that has none

    def of_kind(self, texts: Sequence[Document], counts: TrialCounts) -> Iterator[Trial]:
        yield from self.joined(texts, counts.joined)
        yield from self.by_turns(texts, counts.turns, TURN_WORDS, TURNS)
        yield from self.by_turns(texts, counts.long_turns, LONG_TURN_WORDS, LONG_TURNS)
        yield from self.posts(texts, counts.posts)
        yield from self.with_candidates(texts, counts.candidates)

    def joined(self, texts: Sequence[Document], count: int) -> Iterator[Trial]:
        texts = [text for text in texts if len(text.text.split()) >= JOINED_WORDS]
        pairs = draw_writers(texts, 2, 2, seed=self.generator.randrange(2**31))
        for number, pair in zip(range(count), pairs, strict=False):
            rows = pair[0].known[0], pair[number % 2].questioned
            written = [paragraph for row in rows for paragraph in paragraphs_in(texts[row])]
            yield from self._read(self._now_and_then_on_one_subject(written), (None,))

    def by_turns(
        self, texts: Sequence[Document], count: int, words: Sequence[int], numbers: Sequence[int]
    ) -> Iterator[Trial]:
        writers = Writers(texts, self.generator)
        for number in range(count):
            hands = self.generator.choice((2, 2, 3)) if number % 2 else 1
            turns = self._turns(words, numbers)
            written = writers.by_turns(writers.draw(hands, int(sum(turns) / hands)), turns)
            written = self._now_and_then_on_one_subject(written)
            if number % (2 * BY_SENTENCE) < 2:
                written = _by_sentence(written[: len(written) // 2])
            # Those who state a prior are mostly right that there are changes.
            stated = [self._guess(len(turns) - 1, written)] if number % 8 in (0, 1, 3, 7) else []
            yield from self._read(written, (None, *stated))

    def posts(self, texts: Sequence[Document], count: int) -> Iterator[Trial]:
        writers = Writers(texts, self.generator)
        for number in range(count):
            turns = self._turns(POST_WORDS, POSTS)
            written = writers.by_turns(writers.draw(3, int(sum(turns))), turns)
            if number % BY_SENTENCE == 0:
                written = _by_sentence(written)
            yield from self._read(written, (self._guess(len(turns) - 1, written),))

    def with_candidates(self, texts: Sequence[Document], count: int) -> Iterator[Trial]:
        """Each set of candidates gets texts by one, by two, and by one with an outsider."""
        writers = Writers(with_two_sources(texts), self.generator)
        for _ in range(count):
            words = self.generator.choice(KNOWN_WORDS)
            drawn = writers.draw(self.generator.choice(CANDIDATES) + 1, KNOWN_WORDS[0] * 2)
            own, works = zip(*(writers.divided(works, words) for works in drawn), strict=True)
            known = Candidates.of(chain.from_iterable(own[1:]))._known
            outsider, *insiders = works
            for hands, has_outsider in ((1, False), (2, False), (2, False), (1, True)):
                cast = self.generator.sample(insiders, hands) + [outsider] * has_outsider
                self.generator.shuffle(cast)
                written = writers.by_turns(cast, self._turns(TURN_WORDS[1:], (3, 4, 6)))
                yield from self._read(written, (None,), known=known)

    def of_threads(self, folder: Path) -> Iterator[Trial]:
        """Each folder of PAN's problems counts alike, and with its own rate or a guess as prior."""
        for level in sorted(filter(Path.is_dir, folder.iterdir())):
            threads = [
                list(map(Written, map(str, np.cumsum([0, *thread.changes])), thread.lines))
                for thread in read_threads(level)
            ]
            rate = _rate(threads)
            weight = 4 * len(threads) / sum(len(thread) - 1 for thread in threads)
            for thread in track(threads, "Reading threads"):
                yield from self._read(thread, (rate, PRIOR_BY_PARAGRAPH), weight)
            threads = list(map(_by_sentence, threads[::BY_SENTENCE]))
            for thread in threads:
                yield from self._read(thread, (_rate(threads),), weight)

    def _now_and_then_on_one_subject(self, written: list[Written]) -> list[Written]:
        """Collaborators share a subject. So some uncommon words give way to a few like them."""
        if self.generator.random() > ONE_SUBJECT:
            return written
        frequent = self.model.encoder.counts.vocabulary.frequent
        share = self.generator.choice(SHARED_WORDS)
        pools: dict[tuple[bool, str], list[str]] = defaultdict(list)
        for word in _WORD.findall(" ".join(paragraph.text for paragraph in written)):
            if word.lower() not in frequent:
                pools[word.islower(), word[-1]].append(word)
        pools = {key: self.generator.choices(pool, k=POOL_WORDS) for key, pool in pools.items()}

        def replaced(found: re.Match[str]) -> str:
            word = found[0]
            is_kept = word.lower() in frequent or self.generator.random() > share
            return word if is_kept else self.generator.choice(pools[word.islower(), word[-1]])

        return [Written(author, _WORD.sub(replaced, text)) for author, text in written]

    def _turns(self, words: Sequence[int], counts: Sequence[int]) -> list[float]:
        usual, count = self.generator.choice(words), self.generator.choice(counts)
        return [usual * self.generator.uniform(0.6, 1.3) for _ in range(count)]

    def _guess(self, changes: int, written: Sequence[Written]) -> float:
        """Return a prior whose odds are right to within a factor of two."""
        odds = changes / max(len(written) - 1 - changes, 0.5) * 2 ** self.generator.uniform(-1, 1)
        return odds / (1 + odds)

    def _read(
        self,
        written: Sequence[Written],
        priors: tuple[float | None, ...],
        weight: float = 1,
        known: Known | None = None,
    ) -> Iterator[Trial]:
        """Yield nothing for a text that `segment` would refuse."""
        starts = np.cumsum([0, *(len(paragraph.text) + 2 for paragraph in written)]).tolist()
        whole = "\n\n".join(paragraph.text for paragraph in written)
        if self.improvises and len(whole.split()) < LEAST_WORDS:
            return
        model = improvise(self.model.language.code, [whole], "") if self.improvises else self.model
        (tokens,) = model.language.annotate([whole])
        bounds = token_bounds(tokens, list(pairwise(starts)))
        authors = np.array([paragraph.author for paragraph in written])[np.diff(bounds) > 0]
        if len(authors) > 1 and (priors[0] or len(tokens) >= LEAST_TOKENS):
            rate = known.rate if known else None
            text = Paragraphs(model, tokens, np.unique(bounds), rate)
            yield Trial(text, authors, priors, weight, known)


def trials_of_kind(texts: Sequence[Document], counts: TrialCounts, seed: int) -> Iterator[Trial]:
    """Other languages have no calibration authors. Each half is read by a model of the other."""
    builtin = builtin_model(counts.language)
    improvising = Trials(builtin, seed, improvises=True)
    yield from improvising.by_turns(texts, counts.improvised, TURN_WORDS[1:], TURNS)
    if counts.language == ENGLISH:
        yield from Trials(builtin, seed).of_kind(texts, counts)
        return
    settings = {name: x for name, x in builtin.settings.items() if name != "seed"}
    ground = Groundwork(texts, VerifierSettings(**settings), seed, counts.language)
    for learnt, read in permutations(author_folds(texts, 2)):
        front = replace(fit_front(ground, learnt), usual=builtin.front.usual)
        maker = Trials(replace(builtin, front=front), seed)
        yield from maker.of_kind([texts[row] for row in read], counts)


def _by_sentence(paragraphs: Sequence[Written]) -> list[Written]:
    return [
        Written(author, text[slice(*span)])
        for author, text in paragraphs
        for span in sentence_spans(text)
    ]


def _rate(threads: Sequence[Sequence[Written]]) -> float:
    changes = sum(len({line.author for line in thread}) - 1 for thread in threads)
    return changes / sum(len(thread) - 1 for thread in threads)
