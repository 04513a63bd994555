"""`avgraph embed`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from avgraph.base.errors import counted, listing
from avgraph.cli import options
from avgraph.cli.terminal import note, say


def embed(
    texts: Annotated[Path, typer.Argument(metavar="TEXTS", help="A corpus, a folder or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.parquet")],
    model: options.ModelOption = options.BUILTIN,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
) -> None:
    """Write each text's vector of style."""
    import numpy as np

    from avgraph.corpus.layouts import read_texts
    from avgraph.corpus.vector_table import write_vectors
    from avgraph.reporting.outputs import VECTORS, check_output, protect
    from avgraph.tasks.annotation import left_out_notes
    from avgraph.tasks.embed import style_vectors

    protect([texts], output)
    check_output(output, VECTORS)
    choice, corpus = options.chosen(model, language, keep_all), read_texts(texts)
    documents, unread = corpus.documents, []
    own = [choice.prose(document.text, document.origin) for document in documents]
    reader = choice.model_for(own, "Give it more texts.")
    note([reader.about, *corpus.notes, *left_out_notes(own)])

    def vectors() -> Iterator[np.ndarray]:
        found = style_vectors(choice, reader, own)
        for document, vector in zip(documents, found, strict=True):
            unread.extend([] if vector.any() else [document.origin])
            yield vector

    write_vectors(output, documents, vectors())
    if unread:
        cause = f"not {reader.language.name} or too short" if choice.model else "too short"
        note([f"Wrote zeros for {counted(len(unread), 'text')}, {cause}: {listing(unread)}."])
    say(f"Wrote {counted(len(documents), 'vector')} to {output}.")
