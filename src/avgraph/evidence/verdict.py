"""The answer to a case."""

from dataclasses import dataclass, field

from avgraph.evidence.likelihood import TELLING
from avgraph.evidence.notices import REFUSALS, Notice, Warned

CAVEAT = "This is evidence, not proof: weigh it with everything else that is known."
SCALE = ((10**TELLING, "Weak"), (10, "Moderate"), (100, "Strong"))  # support, from each ratio


@dataclass(frozen=True)
class Verdict(Warned):
    """What the texts say about whether one person wrote them all.

    Attributes:
        probability: That the author is the same, if the odds were even beforehand. Exactly 0.5
            means no answer, and a declined case always has it.
        log10_lr: log10 of how much likelier the evidence is with one author than with two.
        verdict: "same author", "different authors", "inconclusive" or "too short".
        warnings: Reasons to doubt the answer, each with its cure. `codes` has a word for each.
        left_out: The number of words that were not taken as the author's, for each reason.
        language: The ISO 639-1 code of the model that answered, or None if none could.
        log10_bound: The furthest that the model lets `log10_lr` go in its direction. It is
            None if the case was declined or held back.
        at_bound: Whether the evidence went further, so that the ratio is a limit.
    """

    probability: float
    log10_lr: float
    verdict: str
    warnings: list[Notice]
    left_out: dict[str, int] = field(default_factory=dict)
    language: str | None = None
    log10_bound: float | None = None
    at_bound: bool = False

    @property
    def declined(self) -> bool:
        """Whether a warning rules out any answer. Evidence that is merely weak does not."""
        return not REFUSALS.isdisjoint(self.codes)

    def in_words(self) -> str:
        """Return the verdict and the strength of the evidence as a sentence."""
        if self.verdict == "too short":
            return "Too short: there is not enough text to compare."
        if self.declined:
            return "Inconclusive: these texts get no answer, and a warning says why."
        if self.log10_lr == 0:
            return "Inconclusive: the evidence favours neither one author nor two."
        ratio = 10 ** abs(self.log10_lr)
        favoured, other = ("one author", "two") if self.log10_lr > 0 else ("two authors", "one")
        times = f"at least {ratio:.1f}" if self.at_bound else f"{ratio:.1f}"
        odds = f"the evidence is {times} times as likely with {favoured} as with {other}."
        if self.verdict == "inconclusive":
            return f"Inconclusive: {odds}"
        strength = [words for least, words in SCALE if ratio >= least][-1]
        return f'{strength} support for "{self.verdict}": {odds}'


def verdict_for(log10_lr: float) -> str:
    if abs(log10_lr) < TELLING:
        return "inconclusive"
    return "same author" if log10_lr > 0 else "different authors"
