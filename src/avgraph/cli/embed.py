"""`avgraph embed`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.cli.options import ModelOption, model_folder
from avgraph.cli.terminal import note, protect, say


def embed(
    texts: Annotated[Path, typer.Argument(metavar="TEXTS", help="A corpus, a folder or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.parquet")],
    model: ModelOption = None,
) -> None:
    """Write each text's vector of style."""
    import numpy as np

    from avgraph.api import Verifier
    from avgraph.corpus.folders import files_below
    from avgraph.corpus.layouts import read_texts
    from avgraph.corpus.vector_table import write_vectors
    from avgraph.tasks.embed import style_vectors

    if output.suffix.lower() != ".parquet":
        raise AvgraphError(f"{output}: the output must end in .parquet.")
    verifier, corpus = Verifier.load(model_folder(model)), read_texts(texts)
    # In a folder of text files, a table is not read, and may be this command's last output.
    read = {document.origin.partition(",")[0] for document in corpus.documents}
    protect(
        [f for f in files_below(texts) if f.name in read] if texts.is_dir() else [texts], output
    )
    note([verifier.track_record, *corpus.notes])
    documents, short = corpus.documents, []

    def vectors() -> Iterator[np.ndarray]:
        found = style_vectors(verifier._model, (d.text for d in documents), len(documents))
        for document, vector in zip(documents, found, strict=True):
            short.extend([] if vector.any() else [document.origin])
            yield vector

    write_vectors(output, documents, vectors())
    if short:
        note([f"Wrote zeros for {counted(len(short), 'text')}, too short: {listing(short)}."])
    say(f"Wrote {counted(len(documents), 'vector')} to {output}.")
