"""One offline page on a class."""

from collections.abc import Mapping, Sequence

from avgraph.corpus.classes import Roll
from avgraph.reporting.matches import matches_in_words
from avgraph.reporting.pages import Heading, fill_finding
from avgraph.reporting.wording import FLAG_MEANS, screening_in_words, status_of
from avgraph.tasks.habits import Habits, habits
from avgraph.tasks.screen import NewText, Screened, Screening, is_flag
from avgraph.tasks.sides import read, usable_places
from avgraph.tasks.verify import Scorer
from avgraph.text.prose import Prose

MOST_EXPLAINED, HABITS = 40, 5


def screen_page(
    scorer: Scorer,
    found: Screening,
    known: Mapping[str, Sequence[Prose]],
    new: Sequence[NewText],
    label: str,
    roll: Roll,
) -> str:
    texts = {text.name: text.prose for text in new}

    def reasons(row: Screened) -> Habits:
        return habits_of(scorer, known[row.author], texts[str(row.name)])

    flagged = [row for row in found.rows if is_flag(row.verdict)][:MOST_EXPLAINED]
    earlier = {
        f"{author}, earlier text {number}": text
        for author, own in known.items()
        for number, text in enumerate(own, start=1)
    }
    return fill_finding(
        "screen_page.html",
        scorer.model,
        Heading.of(label, texts),
        finding=screening_in_words(found),
        meaning=FLAG_MEANS,
        warnings=found.warnings,
        about=scorer.model.origin,
        found=found,
        roll=roll,
        matching=matches_in_words(roll.matches),
        status=status_of,
        flagged=[(row, reasons(row)) for row in flagged],
        texts=list((texts | earlier).items()),
    )


def habits_of(scorer: Scorer, known: Sequence[Prose], new: Prose) -> Habits:
    *earlier, questioned = scorer.annotated(known, new)
    places, _ = usable_places([read(scorer.model, text.tokens) for text in earlier])
    kept = [earlier[place].tokens for place in places]
    return habits(scorer.model, kept, [questioned.tokens], HABITS)
