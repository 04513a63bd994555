"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from avgraph.base.errors import AvgraphError, counted, listing

BUILTIN, OWN_MODEL = "builtin", Path("results/model")

ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="DIR",
        help="A saved model, or `builtin`. By default results/model, or else `builtin`.",
    ),
]
ReferenceOption = Annotated[
    Path | None,
    typer.Option(metavar="TEXTS", help="A few dozen texts of the same kind, by other writers."),
]


def model_folder(option: str | None) -> Path:
    from avgraph.models.builtin import find_model

    return find_model(option or (OWN_MODEL if OWN_MODEL.exists() else BUILTIN))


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
