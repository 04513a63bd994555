"""`screen`, `segment` and `cluster`, as Python programs and commands use them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from avgraph.base.errors import AvgraphError
from avgraph.base.files import write_text
from avgraph.corpus.bundles import together
from avgraph.corpus.classes import Match, Roll, read_class, without_new
from avgraph.corpus.gathering import NO_ALIASES, log_notes, paths_of
from avgraph.corpus.matching import Aliases
from avgraph.corpus.records import Corpus, Document, texts_of_each_author
from avgraph.evidence.notices import Notice, notices
from avgraph.lang.detection import NoLanguage, language_name
from avgraph.models.verifier import Model
from avgraph.reporting.cluster_wording import method_in_words
from avgraph.reporting.matches import nobody_matches
from avgraph.reporting.outputs import PAGE, check_grouping, check_output
from avgraph.tasks.annotation import AnnotatedText, annotate, left_out_notes
from avgraph.tasks.candidates import Candidates
from avgraph.tasks.choice import Choice
from avgraph.tasks.cluster import Clustering, Request, cluster_texts
from avgraph.tasks.likeness import Distance
from avgraph.tasks.pile import read_pile
from avgraph.tasks.screen import (
    NO_NEW_TEXT,
    NewText,
    Screened,
    Screening,
    by_concern,
    screen_class,
    unanswered,
    was_compared,
)
from avgraph.tasks.segment import Segmentation, check_prior, segment_text
from avgraph.tasks.verify import Scorer
from avgraph.text.cleaning import clean_text
from avgraph.text.prose import Prose

Location = str | PathLike[str]


def _check_page(html: Location | None) -> None:
    if html:
        check_output(Path(html), PAGE)


@dataclass(frozen=True)
class MatchedScreening(Screening):
    """It also tells who was matched with whom, and who with nobody."""

    matches: list[Match]


def screen(
    known: Mapping[str, Iterable[str]] | Location | Iterable[Location],
    questioned: Mapping[str, str | Iterable[str]] | Location | Iterable[Location],
    *,
    aliases: Aliases = NO_ALIASES,
    model: Location = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: Location | None = None,
    label: str = "",
    pages: Location | None = None,
) -> MatchedScreening:
    """Check each writer's new text against their earlier ones, with the class as reference.

    Args:
        known: Each writer's earlier texts, or the paths of corpora, such as a course's downloads.
        questioned: Each writer's new text, or such paths.
        aliases: For a name as it is found on either side, the writer whose it is.
        model: "builtin", or the folder of a saved verifier.
        language: An ISO 639-1 code. Without it, the language is detected.
        keep_all: Do not leave out quoted mail, reference lists and the like.
        html: Where to write a page with the reasons: a new .html file, or an earlier page.
        label: Your own name for the case, for the page.
        pages: A folder for a page on each writer, which names nobody else.

    Raises:
        AvgraphError: No new text could be compared with its writer's earlier ones.
    """
    _check_page(html)
    earlier, new = _class_of(known), _class_of(questioned)
    roll = Roll.of(without_new(earlier, new), new, aliases)
    log_notes(roll.notes)
    found, _ = screen_roll(Choice.of(model, language, keep_all), roll, html, label, pages)
    require_comparison(found)
    return found


def _class_of(given: Mapping[str, Iterable[str]] | Location | Iterable[Location]) -> Corpus:
    if not isinstance(given, Mapping):
        return read_class(paths_of(given))
    corpus = Corpus()
    for author, own in given.items():
        texts = list(own) if isinstance(own, Iterable) and not isinstance(own, str) else [own]
        for number, text in enumerate(texts, start=1):
            name = f"{author}, text {number}" if len(texts) > 1 else author
            corpus.documents.append(Document(clean_text(text, author), name, author))
    return corpus


def screen_roll(
    choice: Choice, roll: Roll, html: Location | None, label: str, pages: Location | None
) -> tuple[MatchedScreening, str]:
    """Also return the model's account of itself."""
    if not any(match.is_matched for match in roll.matches):
        raise AvgraphError(nobody_matches(roll.matches))
    if pages:
        from avgraph.reporting.writer_page import page_paths, write_writer_pages

        paths = page_paths(roll, Path(pages))
    earlier = {
        author: [choice.prose(text.text, author) for text in together(own)]
        for author, own in texts_of_each_author(roll.known.documents).items()
    }
    texts = [
        NewText(author, text.origin, choice.prose(text.text, text.origin))
        for author, own in texts_of_each_author(roll.new.documents).items()
        for text in together(own)
    ]
    everything = [*(t for own in earlier.values() for t in own), *(text.prose for text in texts)]
    scorer = Scorer(
        choice.model_for(everything, "Screen a larger class."), keep_all=choice.keep_all
    )
    rows, new = _without_text(roll), []
    for text in texts:
        if cause := _language_fault(choice, scorer, [*earlier.get(text.author, ()), text.prose]):
            rows.append(unanswered(text.author, text.name, Notice("language", cause)))
        else:
            new.append(text)
    screened = screen_class(scorer, earlier, new)
    screened = replace(screened, rows=by_concern(screened.rows + rows))
    found = MatchedScreening(**vars(screened), matches=roll.matches)
    for row in found.rows:
        causes = (file.cause for file in roll.known.unread if file.author == row.author)
        row.verdict.warnings.extend(notices("skipped_texts", causes))
    if html:
        from avgraph.reporting.screen_page import screen_page

        write_text(Path(html), screen_page(scorer, found, earlier, new, label, roll))
    if pages:
        write_writer_pages(scorer, found, earlier, texts, label, roll, paths)
    return found, scorer.model.origin


def _without_text(roll: Roll) -> list[Screened]:
    rows = [unanswered(match.writer, None, NO_NEW_TEXT) for match in roll.matches if not match.new]
    return rows + [
        unanswered(file.author, file.origin, Notice("unreadable", file.cause))
        for file in roll.new.unread
        if file.author
    ]


def require_comparison(found: Screening) -> None:
    if not any(was_compared(row.verdict) for row in found.rows):
        causes = Counter(warning for row in found.rows for warning in row.verdict.warnings)
        commonest = " ".join(cause for cause, _ in causes.most_common(3))
        raise AvgraphError(f"Nobody was compared. {commonest}")


def _language_fault(choice: Choice, scorer: Scorer, case: Sequence[Prose]) -> str | None:
    try:
        choice.language_of_case(case)
    except NoLanguage as error:
        return str(error)
    for text in case:
        if code := choice.other_language(scorer.model, text):
            return f"The texts are in {language_name(code)}, unlike the class's. Screen them apart."
    return None


def segment(
    text: str,
    *,
    candidates: Candidates | Mapping[str, Sequence[str]] | None = None,
    prior: float | None = None,
    model: Location = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: Location | None = None,
    label: str = "",
) -> Segmentation:
    """Find where the writer of a text changes. The other arguments are those of `screen`.

    Args:
        candidates: Each possible writer's texts, to give each paragraph to one or to nobody.
            Ready `Candidates` bring their own `model`, `language` and `keep_all`.
        prior: The chance of a change at each boundary, before the text is read. By default, the
            text is as likely as not to have one writer.
    """
    _check_page(html)
    check_prior(prior)
    if candidates is None:
        return segment_with(Choice.of(model, language, keep_all), text, prior, html, label)[0]
    if not isinstance(candidates, Candidates):
        candidates = Candidates(candidates, model=model, language=language, keep_all=keep_all)
    return segment_with(candidates, text, prior, html, label)[0]


def segment_with(
    reader: Choice | Candidates, text: str, prior: float | None, html: Location | None, label: str
) -> tuple[Segmentation, str]:
    """Also return the model's account of itself."""
    if isinstance(reader, Candidates):
        model, annotated = reader._model, reader._examine(text)
        found = reader._segment(annotated, prior)
    else:
        model, annotated = _read_alone(reader, text)
        found = segment_text(model, annotated, prior)
    if html:
        from avgraph.reporting.segment_page import segment_page

        write_text(Path(html), segment_page(model, found, annotated, label))
    return found, model.origin


def segment_lines(choice: Choice, lines: Sequence[str], prior: float) -> Segmentation:
    """Each line counts as a paragraph."""
    # An invisible mark keeps an empty line from being lost, and a hyphen from joining two.
    model, annotated = _read_alone(choice, Prose("\n".join(f"{line} \u2060" for line in lines)))
    spans = [line.span() for line in re.finditer("[^\n]+", annotated.prose)]
    return segment_text(model, annotated, prior, lines=spans)


def _read_alone(choice: Choice, text: str) -> tuple[Model, AnnotatedText]:
    prose = choice.prose(text, "text")
    model = choice.model_for([prose], "Give a longer text.", choice.language_of_case([prose]))
    return model, annotate(model.language, [prose])[0]


def cluster(
    texts: Mapping[str, str],
    *,
    groups: int | None = None,
    distance: Distance = "style",
    authors: Mapping[str, str] | None = None,
    output: Location | None = None,
    model: Location = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: Location | None = None,
    label: str = "",
) -> Clustering:
    """Group named texts by writer. The arguments from `model` on are those of `screen`.

    Args:
        texts: Each text, by its name.
        groups: The number of groups, if you know it.
        distance: "style", or "delta" for Cosine Delta.
        authors: The known authors, by the text's name. They only colour the figures.
        output: A folder for the trees, figures and tables.
    """
    _check_page(html)
    if output:
        check_grouping(Path(output))
    request = Request(distance, groups, authors or {})
    choice = Choice.of(model, language, keep_all)
    return cluster_with(choice, texts, request, output, html, label)[0]


def cluster_with(
    choice: Choice,
    texts: Mapping[str, str],
    request: Request,
    output: Location | None,
    html: Location | None,
    label: str,
) -> tuple[Clustering, str]:
    """Also return how the texts were compared."""
    request.check(len(texts))
    own = {name: choice.prose(text, name) for name, text in texts.items()}
    pile = read_pile(choice, own)
    found = cluster_texts(pile, request)
    doubts = notices("damaged_text", (note for text in own.values() for note in text.notes))
    found.warnings.extend([*doubts, *left_out_notes(own.values())])
    if html:
        from avgraph.reporting.cluster_page import cluster_page

        write_text(Path(html), cluster_page(pile, found, label))
    if output:
        from avgraph.reporting.cluster_files import write_cluster_files

        write_cluster_files(found, Path(output))
    return found, method_in_words(pile, found)
