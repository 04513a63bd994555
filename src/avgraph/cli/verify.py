"""`avgraph verify`."""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from avgraph.cli.terminal import protect, say, say_json
from avgraph.errors import AvgraphError, counted, listing
from avgraph.files import file_sha256, write_text

ModelOption = Annotated[Path, typer.Option("--model", metavar="DIR", help="The saved model.")]
ReferenceOption = Annotated[
    Path | None,
    typer.Option(metavar="TEXTS", help="A few dozen texts of the same kind, by other writers."),
]
DEFAULT_MODEL = Path("results/model")


def verify(
    texts: Annotated[
        list[Path],
        typer.Argument(
            metavar="KNOWN... QUESTIONED",
            help="One person's texts, as files or a folder, then the questioned file.",
        ),
    ],
    model: ModelOption = DEFAULT_MODEL,
    reference: ReferenceOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that gives the reasons.")
    ] = None,
) -> None:
    """Weigh whether the author of the known texts wrote the questioned one."""
    from avgraph.corpus.folders import files_below
    from avgraph.corpus.texts import read_text

    if len(texts) < 2:
        raise AvgraphError("Give at least one known text, and then the questioned text.")
    known, notes = text_files(texts[:-1], leave_out=texts[-1])
    files = [*known, texts[-1]]
    if html:
        folders = [path for path in (model, reference) if path and path.is_dir()]
        others = [file for folder in folders for file in files_below(folder)]
        protect([*files, *others, *filter(None, [reference])], html)
    *known_texts, questioned = map(read_text, files)
    others_texts, reference_notes = reference_texts(reference)

    from avgraph.api import Inquiry, Verifier
    from avgraph.verifier.verdict import CAVEAT

    verifier = Verifier.load(model)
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


def text_files(paths: list[Path], leave_out: Path | None = None) -> tuple[list[Path], list[str]]:
    """Return the files, with each folder replaced by the texts in it, and what was skipped."""
    from avgraph.corpus.folders import files_below, is_text

    files, skipped = [], []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        below = files_below(path)
        found = [
            f
            for f in below
            if is_text(f) and not (leave_out and f.resolve() == leave_out.resolve())
        ]
        if not found:
            raise AvgraphError(f"{path} holds no .txt, .docx or .pdf file to use.")
        files += found
        skipped += [file for file in below if file not in found]
    reason = (
        "that is the questioned text, or not .txt, .docx or .pdf"
        if leave_out
        else "of another type"
    )
    notes = [f"Skipped {counted(len(skipped), 'file')} {reason}: {listing(skipped)}."]
    return files, notes if skipped else []


def reference_texts(path: Path | None) -> tuple[list[str], list[str]]:
    from avgraph.corpus.layouts import read_texts

    if path is None:
        return [], []
    corpus = read_texts(path)
    return [document.text for document in corpus.documents], corpus.notes
