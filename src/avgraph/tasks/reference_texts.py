"""Which of the given reference texts can be used."""

from collections.abc import Iterable, Sequence

from avgraph.base.errors import AvgraphError, counted
from avgraph.evidence.reference import LEAST_TEXTS, MOST_TEXTS
from avgraph.lang.tokens import Tokens
from avgraph.models.verifier import Model
from avgraph.text.cleaning import fingerprint

MOST_TOKENS = 3000  # of each text


def apart_from(texts: Sequence[str], case_texts: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the reference texts that no case holds, and a note on the others."""
    given = {fingerprint(text): text for text in sorted(texts)}
    held = sum(given.pop(fingerprint(text), None) is not None for text in case_texts if given)
    notes = [f"Skipped {counted(held, 'reference text')} that the case itself holds."]
    if held and not given:
        raise AvgraphError(f"{notes[0]} None is left. Give texts by other writers.")
    return list(given.values()), notes if held else []


def read_reference(model: Model, texts: Sequence[str]) -> tuple[list[Tokens], list[str]]:
    """Return the openings of the texts that can be used, and notes on those skipped."""
    if not texts:
        return [], []
    language, distinct = model.language, sorted(set(texts), key=fingerprint)
    others = list(language.annotate(distinct[:MOST_TEXTS]))
    usable = [t for t in others if len(t) >= model.limits.min_tokens and language.recognises(t)]
    skipped = {
        f"for being too short or not {language.name}": len(others) - len(usable),
        f"past the first {MOST_TEXTS}": len(distinct) - len(others),
    }
    notes = [f"Skipped {counted(n, 'reference text')} {why}." for why, n in skipped.items() if n]
    if len(usable) < LEAST_TEXTS:
        raise AvgraphError(
            f"The reference has {counted(len(usable), 'usable text')}, but needs "
            f"{LEAST_TEXTS}, and a few dozen are better. {' '.join(notes)}".strip()
        )
    return [tokens.part(0, min(len(tokens), MOST_TOKENS)) for tokens in usable], notes
