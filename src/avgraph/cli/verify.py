"""`avgraph verify`."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from avgraph import __version__
from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256, text_sha256, write_text
from avgraph.cli import options
from avgraph.cli.terminal import note, say_json, say_paragraphs

if TYPE_CHECKING:
    from avgraph.corpus.records import Document
    from avgraph.evidence.verdict import Verdict


def verify(
    texts: Annotated[
        list[Path],
        typer.Argument(
            metavar="KNOWN... QUESTIONED",
            help="One person's texts, as files, folders or ZIPs. Then the questioned file, chat "
            "or folder of messages.",
        ),
    ],
    model: options.ModelOption = options.BUILTIN,
    reference: options.ReferenceOption = None,
    speaker: options.SpeakerOption = None,
    alias: options.AliasOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> dict[str, Any]:
    """Weigh whether the author of the known texts wrote the questioned one."""
    from avgraph.api import Inquiry
    from avgraph.corpus.bundles import together
    from avgraph.corpus.case_files import joined_notes, questioned_text, read_case
    from avgraph.evidence.notices import notices
    from avgraph.evidence.verdict import CAVEAT

    options.check_page(html, [*texts, *(reference or ())])
    if len(texts) < 2:
        raise AvgraphError("Give at least one known text, and then the questioned text.")
    ours, theirs = read_case(texts[:-1], texts[-1], speaker or ())
    known, questioned = together(ours.documents), questioned_text(theirs)
    note(joined_notes(ours.documents, known) + joined_notes(theirs.documents, [questioned]))
    others, notes = options.references(reference, alias)
    choice = options.chosen(model, language, keep_all)
    inquiry = Inquiry(choice, [text.text for text in known], questioned.text, others)
    verdict = inquiry.verdict
    verdict.warnings.extend(notices("skipped_texts", ours.notes + theirs.notes + notes))
    if html:
        names = [text.origin for text in (*known, questioned)]
        checksums = _checksums(texts, ours.documents + theirs.documents)
        write_text(html, inquiry.page(names, checksums, label))
    answer = asdict(verdict) | {"codes": verdict.codes, "model": inquiry.about, "caveat": CAVEAT}
    answer["version"] = __version__
    if as_json:
        say_json(answer)
    else:
        ending = [inquiry.about, CAVEAT, *[f"The reasons are in {html}."] * bool(html)]
        say_paragraphs(_in_words(verdict) + ending)
    return answer


def _checksums(paths: Sequence[Path], texts: Sequence["Document"]) -> dict[str, str]:
    """A part of a chat or an archive within a folder has the checksum of its text."""
    sums = {str(path): file_sha256(path) for path in paths if path.is_file()}
    for text in texts:
        if os.path.isfile(text.origin):
            sums[text.origin] = file_sha256(Path(text.origin))
        elif not text.origin.startswith(tuple(str(path) for path in paths if path.is_file())):
            sums[text.origin] = text_sha256(text.text)
    return sums


def _in_words(verdict: "Verdict") -> list[str]:
    from avgraph.text.prose import left_out_in_words

    paragraphs = [verdict.in_words()]
    if not verdict.declined:
        paragraphs.append(
            f"  Likelihood ratio: {10**verdict.log10_lr:.2f} (log10: {verdict.log10_lr:+.2f})\n"
            f"  Probability of one author, at even prior odds: {verdict.probability:.0%}"
        )
    paragraphs += (f"Warning: {warning}" for warning in verdict.warnings)
    if verdict.left_out:
        paragraphs.append(f"{left_out_in_words(verdict.left_out)} --keep-all keeps them.")
    return paragraphs
