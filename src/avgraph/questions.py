"""`screen`, `segment` and `cluster`, as Python programs and commands use them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from avgraph.base.files import write_text
from avgraph.evidence.notices import Notice, notices
from avgraph.lang.detection import NoLanguage, language_name
from avgraph.reporting.outputs import PAGE, check_output
from avgraph.tasks.annotation import annotate, left_out_notes
from avgraph.tasks.choice import Choice
from avgraph.tasks.cluster import Clustering, check_count, cluster_texts
from avgraph.tasks.screen import (
    NO_NEW_TEXT,
    NewText,
    Screened,
    Screening,
    by_concern,
    screen_class,
    unanswered,
)
from avgraph.tasks.segment import Segmentation, segment_text
from avgraph.tasks.verify import Scorer
from avgraph.text.lines import lines_of
from avgraph.text.paragraphs import paragraph_spans
from avgraph.text.prose import Prose

Location = str | PathLike[str]


def _check_page(html: Location | None) -> None:
    if html:
        check_output(Path(html), PAGE)


def screen(
    known: Mapping[str, Iterable[str]],
    questioned: Mapping[str, str],
    *,
    model: Location = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: Location | None = None,
    label: str = "",
) -> Screening:
    """Check each writer's new text against their earlier ones, with the class as reference.

    Args:
        known: Each writer's earlier texts.
        questioned: Each writer's new text.
        model: "builtin", or the folder of a saved verifier.
        language: An ISO 639-1 code. Without it, the language is detected.
        keep_all: Do not leave out quoted mail, reference lists and the like.
        html: Where to write a page with the reasons: a new .html file, or an earlier page.
        label: Your own name for the case, for the page.
    """
    _check_page(html)
    new = [(author, author, text) for author, text in questioned.items()]
    return screen_texts(Choice.of(model, language, keep_all), known, new, [], html, label)[0]


def screen_texts(
    choice: Choice,
    known: Mapping[str, Iterable[str]],
    questioned: Sequence[tuple[str, str, str]],
    unread: Sequence[Screened],
    html: Location | None,
    label: str,
) -> tuple[Screening, str]:
    """Also return the model's account of itself. Each of `questioned` is (author, name, text)."""
    earlier = {
        author: [choice.prose(text, author) for text in ([own] if isinstance(own, str) else own)]
        for author, own in known.items()
    }
    texts = [NewText(author, name, choice.prose(text, name)) for author, name, text in questioned]
    everything = [*(t for own in earlier.values() for t in own), *(text.prose for text in texts)]
    scorer = Scorer(
        choice.model_for(everything, "Screen a larger class."), keep_all=choice.keep_all
    )
    rows, new = list(unread), []
    for text in texts:
        if cause := _language_fault(choice, scorer, [*earlier.get(text.author, ()), text.prose]):
            rows.append(unanswered(text.author, text.name, Notice("language", cause)))
        else:
            new.append(text)
    absent = earlier.keys() - {text.author for text in texts} - {row.author for row in unread}
    rows += [unanswered(author, None, NO_NEW_TEXT) for author in absent]
    found = screen_class(scorer, earlier, new)
    found = replace(found, rows=by_concern(found.rows + rows))
    if html:
        from avgraph.reporting.screen_page import screen_page

        write_text(Path(html), screen_page(scorer, found, earlier, new, label))
    return found, scorer.model.origin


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
    model: Location = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: Location | None = None,
    label: str = "",
) -> Segmentation:
    """Find where the writer of a text changes. The other arguments are those of `screen`."""
    _check_page(html)
    return segment_with(Choice.of(model, language, keep_all), text, html, label)[0]


def segment_with(
    choice: Choice, text: str, html: Location | None, label: str, by_line: bool = False
) -> tuple[Segmentation, str]:
    prose = choice.prose(text, "text")
    reader = choice.model_for([prose], "Give a longer text.", choice.language_of_case([prose]))
    (annotated,) = annotate(reader.language, [prose])
    spans = [line[:2] for line in lines_of(prose)] if by_line else paragraph_spans(prose)
    found = segment_text(reader, prose, annotated.tokens, spans)
    found.warnings.extend([*notices("damaged_text", prose.notes), *left_out_notes([prose])])
    if html:
        from avgraph.reporting.segment_page import segment_page

        write_text(Path(html), segment_page(reader, found, annotated, label))
    return found, reader.about


def cluster(
    texts: Mapping[str, str],
    *,
    model: Location = "builtin",
    language: str | None = None,
    keep_all: bool = False,
    html: Location | None = None,
    label: str = "",
) -> Clustering:
    """Group named texts by writer. The other arguments are those of `screen`."""
    _check_page(html)
    return cluster_with(Choice.of(model, language, keep_all), texts, html, label)[0]


def cluster_with(
    choice: Choice, texts: Mapping[str, str], html: Location | None, label: str
) -> tuple[Clustering, str]:
    check_count(len(texts))
    own = [choice.prose(text, name) for name, text in texts.items()]
    reader = choice.model_for(own, "Group more texts at once.")
    read = dict(zip(texts, annotate(reader.language, own), strict=True))
    foreign = {name for name in read if choice.other_language(reader, read[name].prose)}
    annotated = [annotated.tokens for annotated in read.values()]
    found = cluster_texts(Scorer(reader), list(read), annotated, foreign)
    found.warnings.extend(left_out_notes(own))
    if html:
        from avgraph.reporting.cluster_page import cluster_page

        write_text(Path(html), cluster_page(reader, found, read, label))
    return found, reader.about
