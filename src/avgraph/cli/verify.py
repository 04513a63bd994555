"""`avgraph verify`."""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256, write_text
from avgraph.cli.options import (
    ModelOption,
    ReferenceOption,
    model_folder,
    reference_texts,
    text_files,
)
from avgraph.cli.terminal import protect, say, say_json


def verify(
    texts: Annotated[
        list[Path],
        typer.Argument(
            metavar="KNOWN... QUESTIONED",
            help="One person's texts, as files or a folder, then the questioned file.",
        ),
    ],
    model: ModelOption = None,
    reference: ReferenceOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that gives the reasons.")
    ] = None,
) -> None:
    """Weigh whether the author of the known texts wrote the questioned one."""
    from avgraph.corpus.folders import files_below
    from avgraph.text.reading import read_text

    if len(texts) < 2:
        raise AvgraphError("Give at least one known text, and then the questioned text.")
    known, notes = text_files(texts[:-1], leave_out=texts[-1])
    files, folder = [*known, texts[-1]], model_folder(model)
    if html:
        folders = [path for path in (folder, reference) if path and path.is_dir()]
        others = [file for path in folders for file in files_below(path)]
        protect([*files, *others, *filter(None, [reference])], html)
    *known_texts, questioned = map(read_text, files)
    others_texts, reference_notes = reference_texts(reference)

    from avgraph.api import Inquiry, Verifier
    from avgraph.evidence.verdict import CAVEAT

    verifier = Verifier.load(folder)
    inquiry = Inquiry(verifier, known_texts, questioned, others_texts)
    verdict = inquiry.verdict
    verdict.warnings.extend(notes + reference_notes)
    if html:
        checksums = {str(file): file_sha256(file) for file in files}
        write_text(html, inquiry.page(list(map(str, files)), checksums))
    if as_json:
        say_json(asdict(verdict) | {"model": verifier.track_record, "caveat": CAVEAT})
        return
    paragraphs = [verdict.in_words(), *(f"Warning: {warning}" for warning in verdict.warnings)]
    paragraphs += [
        verifier.track_record,
        CAVEAT,
        *([f"The reasons are in {html}."] if html else []),
    ]
    blocks = [
        textwrap.fill(p, 100, break_on_hyphens=False, break_long_words=False) for p in paragraphs
    ]
    figures = (
        f"  Likelihood ratio: {10**verdict.log10_lr:.2f} (log10: {verdict.log10_lr:+.2f})\n"
        f"  Probability of one author, at even prior odds: {verdict.probability:.0%}"
    )
    say("\n\n".join([blocks[0], figures, *blocks[1:]]))
