"""`avgraph embed`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.cli import options
from avgraph.cli.terminal import note, protect, say


def embed(
    texts: Annotated[Path, typer.Argument(metavar="TEXTS", help="A corpus, a folder or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.parquet")],
    model: options.ModelOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
) -> None:
    """Write each text's vector of style."""
    import numpy as np

    from avgraph.corpus.layouts import read_texts
    from avgraph.corpus.vector_table import write_vectors
    from avgraph.tasks.embed import style_vectors
    from avgraph.tasks.exhibits import left_out_notes

    if output.suffix.lower() != ".parquet":
        raise AvgraphError(f"{output}: the output must end in .parquet.")
    protect([texts], output)
    choice, corpus = options.chosen(model, language, keep_all), read_texts(texts)
    documents, short = corpus.documents, []
    own = [choice.prose(document.text, document.origin) for document in documents]
    reader = choice.model_for(own, "Give it more texts.")
    note([reader.about, *corpus.notes, *left_out_notes(own)])

    def vectors() -> Iterator[np.ndarray]:
        found = style_vectors(reader, own)
        for document, vector in zip(documents, found, strict=True):
            short.extend([] if vector.any() else [document.origin])
            yield vector

    write_vectors(output, documents, vectors())
    if short:
        note([f"Wrote zeros for {counted(len(short), 'text')}, too short: {listing(short)}."])
    say(f"Wrote {counted(len(documents), 'vector')} to {output}.")
