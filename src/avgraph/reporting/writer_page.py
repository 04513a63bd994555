"""A page on one writer of a class, which can go to a hearing because it names nobody else."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from avgraph.base.files import text_sha256, write_text
from avgraph.base.names import safe_name
from avgraph.base.progress import track
from avgraph.base.record import current_run
from avgraph.corpus.classes import Match, Roll
from avgraph.corpus.records import Document
from avgraph.reporting.outputs import PAGE, check_output
from avgraph.reporting.pages import Heading, fill_finding
from avgraph.reporting.screen_page import habits_of
from avgraph.reporting.wording import status_of
from avgraph.tasks.screen import NewText, Screening, was_compared
from avgraph.tasks.verify import Scorer
from avgraph.text.files import File, files_in, is_archive
from avgraph.text.prose import Prose

WITHHELD = "[name]"
_NAMELESS_OPTIONS = ("--model", "--language", "--keep-all")


def page_paths(roll: Roll, folder: Path) -> dict[str, Path]:
    """Return a place for the page of each writer who handed in a text, or refuse the folder."""
    paths: dict[str, Path] = {}
    taken = set()  # as a system sees them that ignores case
    for writer in (match.writer for match in roll.matches if match.new):
        name = safe_name(writer)
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        paths[writer] = folder / f"{name}.html"
        check_output(paths[writer], PAGE)
    return paths


def write_writer_pages(
    scorer: Scorer,
    found: Screening,
    known: Mapping[str, Sequence[Prose]],
    new: Sequence[NewText],
    label: str,
    roll: Roll,
    paths: Mapping[str, Path],
) -> None:
    texts = {text.name: text.prose for text in new}
    documents = [*roll.known.documents, *roll.new.documents]
    whole = "\n".join(sorted(text_sha256(document.text) for document in documents))
    of_class = {f"All {len(documents):,} texts of the class, as read": text_sha256(whole)}
    names = _pattern_of(name for match in roll.matches for name in _names(match))
    members = cache(lambda archive: {file.path: file for file in files_in(archive)})
    run = current_run()
    options = {flag: run.options[flag] for flag in _NAMELESS_OPTIONS} if run else {}
    for match in track([match for match in roll.matches if match.new], "Writing pages"):
        hidden = _withholding(names, match)
        rows = [row for row in found.rows if row.author == match.writer]
        earlier = known.get(match.writer, ())
        own = (document for document in documents if document.author == match.writer)
        checksums = {hidden(name): checksum for name, checksum in _checksums(own, members)}
        read = [(f"Earlier text {n}", prose) for n, prose in enumerate(earlier, start=1)]
        read += [(hidden(row.name), texts[row.name]) for row in rows if row.name in texts]
        reasons = [
            was_compared(row.verdict) and habits_of(scorer, earlier, texts[str(row.name)])
            for row in rows
        ]
        page = fill_finding(
            "writer_page.html",
            scorer.model,
            Heading(hidden(label), checksums | of_class, is_whole=True),
            match=match,
            cases=list(zip(rows, reasons, strict=True)),
            earlier=len(earlier),
            found=found,
            compared=sum(was_compared(row.verdict) for row in found.rows),
            has_reference=bool(scorer.reference),
            status=status_of,
            hidden=hidden,
            warnings=[],  # each text has its own, the class's among them
            about=scorer.model.origin,
            options=options,
            texts=read,
        )
        write_text(paths[match.writer], page)


def _names(match: Match) -> set[str]:
    """A classmate may be named in full, or by a first or a last name alone."""
    whole = {match.writer, *match.found}
    words = {word for name in whole for word in re.findall(r"[^\W\d_]{3,}", name)}
    return {name.casefold() for name in whole | words if re.search(r"[^\W\d_]{2}", name)}


def _pattern_of(names: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(set(names), key=len, reverse=True)
    choices = "|".join(map(re.escape, longest_first)) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)


def _withholding(names: re.Pattern[str], match: Match) -> Callable[[str], str]:
    """A file's name or a quoted example may hold a classmate's name."""
    own = _names(match)
    return lambda text: names.sub(lambda n: n[0] if n[0].casefold() in own else WITHHELD, text)


def _checksums(
    documents: Iterable[Document], members: Callable[[Path], Mapping[Path, File]]
) -> Iterator[tuple[str, str]]:
    """Writers can check a file's checksum against their own copy, even if it came in an archive."""
    for document in documents:
        path = Path(document.origin)
        archive = next(filter(is_archive, path.parents), None)
        file = members(archive).get(path) if archive else os.path.isfile(path) and File.at(path)
        if file:
            yield document.origin, hashlib.sha256(file.read()).hexdigest()
        else:
            yield f"{document.origin}, as read", text_sha256(document.text)
