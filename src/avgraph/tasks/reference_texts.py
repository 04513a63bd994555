"""Which of the given reference texts can be used."""

from collections.abc import Sequence
from itertools import islice

from avgraph.base.errors import AvgraphError, counted
from avgraph.evidence.overlap import identity
from avgraph.evidence.reference import LEAST_TEXTS, MOST_TEXTS, Reference
from avgraph.models.verifier import Model
from avgraph.text.cleaning import text_id

MOST_TOKENS = 3000  # of each text


def read_reference(
    model: Model, texts: Sequence[str], case_texts: Sequence[str]
) -> tuple[Reference | None, list[str]]:
    """Return the scale that the texts give, if there are any, and notes on those skipped."""
    if not texts:
        return None, []
    language, distinct = model.language, sorted(set(texts), key=text_id)
    in_case = set(map(identity, language.annotate(set(case_texts))))
    drawn = islice(language.annotate(distinct), MOST_TEXTS + len(in_case))
    given = {identity(tokens): tokens for tokens in drawn}
    others = [given[key] for key in sorted(given.keys() - in_case)]
    usable = [t for t in others if len(t) >= model.limits.min_tokens and language.recognises(t)]
    skipped = {
        "that the case itself holds": len(given) - len(others),
        f"for being too short or not {language.name}": len(others) - len(usable),
        f"past the first {MOST_TEXTS}": len(distinct) - len(given) + len(usable[MOST_TEXTS:]),
    }
    notes = [f"Skipped {counted(n, 'reference text')} {why}." for why, n in skipped.items() if n]
    if len(usable) < LEAST_TEXTS:
        raise AvgraphError(
            f"The reference has {counted(len(usable), 'usable text')}, but needs "
            f"{LEAST_TEXTS}, and a few dozen are better. {' '.join(notes)}".strip()
        )
    openings = [tokens.part(0, min(len(tokens), MOST_TOKENS)) for tokens in usable[:MOST_TEXTS]]
    vectors = model.encoder.encode(openings)
    return Reference(model.encoder, model.reference_rule, model.calibration, vectors), notes
