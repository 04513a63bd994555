"""The texts that are to be grouped, and the model that reads them, if any can."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from avgraph.base.progress import track
from avgraph.lang.detection import NoLanguage, main_language
from avgraph.lang.language import Language
from avgraph.lang.registry import open_language, untaught
from avgraph.models.verifier import Model
from avgraph.tasks.annotation import AnnotatedText
from avgraph.tasks.choice import Choice
from avgraph.text.prose import Prose

LEAST_TOKENS = 10  # of a text, where there is no model to say
# Long texts are sampled, to bound time and memory: each has an equal share of the pile's words.
PILE_WORDS, LEAST_SHARE, PASSAGES = 1_000_000, 5000, 10
_SPACE = re.compile(r"\s|$")


class Pile(NamedTuple):
    model: Model | None  # None if the language has none, and the texts are too few to teach one
    language: Language
    texts: dict[str, AnnotatedText]  # the tokens of a long one are those of its sample
    usable: list[str]
    sample_words: int | None  # None if every text was read whole


def read_pile(choice: Choice, texts: Mapping[str, Prose]) -> Pile:
    own = [text.blanked() for text in texts.values()]
    model, language = _reader(choice, list(texts.values()))
    most = max(PILE_WORDS // len(own), LEAST_SHARE)
    shares = [most / max(len(text.split()), 1) for text in own]
    found = track(language.annotate(map(_sample, own, shares)), "Finding words", len(own))
    read = dict(zip(texts, map(AnnotatedText, texts.values(), found), strict=True))
    usable = [name for name, text in read.items() if _is_usable(choice, model, text)]
    return Pile(model, language, read, usable, most if min(shares) < 1 else None)


def _reader(choice: Choice, texts: Sequence[Prose]) -> tuple[Model | None, Language]:
    if choice.model:
        return choice.model_for(texts, ""), choice.model.language
    code = choice.language or main_language(text.blanked() for text in texts)
    try:
        model = choice.model_for(texts, "", code)
    except NoLanguage:
        return None, open_language(untaught(code))
    return model, model.language


def _sample(text: str, share: float) -> str:
    """Return that share of a text, in passages from all over it."""
    if share >= 1:
        return text
    middles = np.arange(PASSAGES) + 0.5
    bounds = (np.add.outer(middles, [-share / 2, share / 2]) * len(text) / PASSAGES).astype(int)
    spans = [[next(_SPACE.finditer(text, at)).start() for at in span] for span in bounds.tolist()]
    return "\n\n".join(text[start:end] for start, end in spans)


def _is_usable(choice: Choice, model: Model | None, text: AnnotatedText) -> bool:
    if model is None:
        return len(text.tokens) >= LEAST_TOKENS
    return (
        len(text.tokens) >= model.min_tokens
        and model.language.recognises(text.tokens)
        and not choice.other_language(model, text.prose)
    )
