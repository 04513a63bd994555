"""One offline page on a ranking of candidates."""

from collections import Counter
from collections.abc import Sequence

from avgraph.base.errors import listing
from avgraph.reporting.pages import Heading, fill_finding
from avgraph.reporting.wording import accuracy_in_words, attribution_in_words, chance_in_words
from avgraph.tasks.attribution import Attribution
from avgraph.tasks.candidates import Candidates
from avgraph.tasks.habits import habits

HABITS, MOST_READ = 6, 30  # the second of a candidate's texts


def attribution_page(
    candidates: Candidates,
    names: Sequence[str],
    texts: Sequence[str],
    answers: Sequence[Attribution],
    label: str,
) -> str:
    model, known = candidates._model, candidates._texts
    read = dict(zip(names, map(candidates._examine, texts), strict=True))
    cases = []
    for name, answer in zip(names, answers, strict=True):
        leaders = (known[author][:MOST_READ] for author, _ in answer.ranking[:2])
        cases.append(
            (name, answer, [habits(model, own, [read[name].tokens], HABITS) for own in leaders])
        )
    own_texts = {name: annotated.prose for name, annotated in read.items()}
    return fill_finding(
        "attribution_page.html",
        model,
        Heading.of(label, own_texts),
        warnings=candidates.warnings,
        accuracy=candidates.accuracy,
        accuracy_in_words=accuracy_in_words,
        in_words=attribution_in_words,
        chance=chance_in_words,
        finding=_finding,
        summary=_summary(answers),
        cases=cases,
        texts=list(own_texts.items()),
    )


def _finding(answer: Attribution) -> str:
    if "several_hands" in answer.codes:
        return "several hands"
    return answer.author or ("no candidate" if "no_candidate_fits" in answer.codes else "no answer")


def _summary(answers: Sequence[Attribution]) -> str:
    counts = Counter(map(_finding, answers)).most_common()
    return f"Of {len(answers):,} texts: {listing([f'{name} ({n:,})' for name, n in counts], 8)}."
