"""`avgraph verify`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256, write_text
from avgraph.cli import options
from avgraph.cli.terminal import say_json, say_paragraphs


def verify(
    texts: Annotated[
        list[Path],
        typer.Argument(
            metavar="KNOWN... QUESTIONED",
            help="One person's texts, as files or a folder, then the questioned file.",
        ),
    ],
    model: options.ModelOption = options.BUILTIN,
    reference: options.ReferenceOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    as_json: options.JsonOption = False,
    html: options.HtmlOption = None,
    label: options.LabelOption = "",
) -> None:
    """Weigh whether the author of the known texts wrote the questioned one."""
    from avgraph.api import Inquiry
    from avgraph.evidence.notices import notices
    from avgraph.evidence.verdict import CAVEAT
    from avgraph.text.prose import left_out_in_words
    from avgraph.text.reading import read_prose

    options.check_page(html, [*texts, reference])
    if len(texts) < 2:
        raise AvgraphError("Give at least one known text, and then the questioned text.")
    known, notes = options.text_files(texts[:-1], leave_out=texts[-1])
    files = [*known, texts[-1]]
    *known_texts, questioned = map(read_prose, files)
    others, reference_notes = options.reference_texts(reference)
    inquiry = Inquiry(options.chosen(model, language, keep_all), known_texts, questioned, others)
    verdict = inquiry.verdict
    verdict.warnings.extend(notices("skipped_texts", notes + reference_notes))
    if html:
        checksums = {str(file): file_sha256(file) for file in files}
        write_text(html, inquiry.page(list(map(str, files)), checksums, label))
    if as_json:
        say_json(
            asdict(verdict) | {"codes": verdict.codes, "model": inquiry.about, "caveat": CAVEAT}
        )
        return
    paragraphs = [verdict.in_words()]
    if not verdict.declined:
        paragraphs.append(
            f"  Likelihood ratio: {10**verdict.log10_lr:.2f} (log10: {verdict.log10_lr:+.2f})\n"
            f"  Probability of one author, at even prior odds: {verdict.probability:.0%}"
        )
    paragraphs += (f"Warning: {warning}" for warning in verdict.warnings)
    if verdict.left_out:
        paragraphs.append(f"{left_out_in_words(verdict.left_out)} --keep-all keeps them.")
    ending = [inquiry.about, CAVEAT, *[f"The reasons are in {html}."] * bool(html)]
    say_paragraphs(paragraphs + ending)
