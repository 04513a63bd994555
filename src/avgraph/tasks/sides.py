"""Texts become the sides of a case, or the reason why they cannot."""

from collections.abc import Sequence

from avgraph.base.errors import counted
from avgraph.evidence.notices import Notice
from avgraph.evidence.overlap import COPY_RUN, RUN, identity, originals, repeats_itself
from avgraph.evidence.quality import Side
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.text.prose import Prose

REMEMBERED_TEXTS, REMEMBERED_CHARACTERS = 700, 2_000_000
NO_FEATURES = Notice(
    "no_features", "A text shares no feature with the model's vocabulary, so there is no verdict."
)
REPETITIVE = Notice(
    "repetitive",
    "A text repeats itself over and over, so it shows too little of a style, and there is no "
    "verdict. Keep one copy of what is repeated.",
)

Read = tuple[str, Side | Notice]  # a text's identity, and what became of it


def too_short(min_tokens: int) -> Notice:
    return Notice("too_short", f"A text is too short: under the minimum of {min_tokens} tokens.")


def other_language(name: str) -> Notice:
    cause = f"A text does not look like {name} prose."
    return Notice("language", f"{cause} The model is for {name}, so there is no verdict.")


def side_of(model: Model, tokens: Tokens) -> Side | Notice:
    if len(tokens) < model.min_tokens:
        return too_short(model.min_tokens)
    if not model.language.recognises(tokens):
        return other_language(model.language.name)
    side = model.front.side(tokens)
    if not side.vector.any():
        return NO_FEATURES
    return REPETITIVE if repeats_itself(tokens, side.runs[RUN]) else side


def read(model: Model, tokens: Tokens) -> Read:
    return identity(tokens), side_of(model, tokens)


def usable_places(texts: Sequence[Read]) -> tuple[list[int], list[Notice]]:
    """Return the places of one writer's texts that count, in an order of their own, and warnings.

    Drafts of one text would pass for a very steady writer, so only the longest counts.
    """
    order = sorted(range(len(texts)), key=lambda place: texts[place][0])
    sides = {place: side for place in order if isinstance(side := texts[place][1], Side)}
    refusals = sorted({found for _, found in texts if isinstance(found, Notice)})
    if faults := [refusal for refusal in refusals if refusal.code != "too_short" or not sides]:
        return [], faults
    homes = originals([side.runs[COPY_RUN] for side in sides.values()])
    places = [place for number, place in enumerate(sides) if homes[number] == number]
    warnings = []
    if short := len(texts) - len(sides):
        warnings.append(
            Notice("skipped_texts", f"Left out {counted(short, 'known text')}: too short.")
        )
    if copies := len(sides) - len(places):
        cause = f"Left out {counted(copies, 'known text')}: drafts and copies count once."
        warnings.append(Notice("near_copies", cause))
    return places, warnings


def usable(texts: Sequence[Read]) -> tuple[list[Side], list[Notice]]:
    places, warnings = usable_places(texts)
    return [side for place in places if isinstance(side := texts[place][1], Side)], warnings


class SideCache:
    """A text that stands in many cases is read once, memory allowing."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._texts: dict[str, Read] = {}
        self._characters = 0

    def __call__(self, prose: Prose) -> Read:
        text = prose.blanked()
        if text not in self._texts:
            self._make_room()
            self._texts[text] = read(self.model, *self.model.language.annotate([text]))
            self._characters += len(text)
        return self._texts[text]

    def _make_room(self) -> None:
        while len(self._texts) > REMEMBERED_TEXTS or self._characters > REMEMBERED_CHARACTERS:
            oldest = next(iter(self._texts))
            del self._texts[oldest]
            self._characters -= len(oldest)
