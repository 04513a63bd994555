"""What the user can take away from an answered case."""

import tempfile
import zipfile
from pathlib import Path
from typing import IO, NamedTuple

from avgraph.app.cases import ANSWER, PAGE, PAGES, RECORD, VALUES, Case


class Download(NamedTuple):
    title: str
    paths: list[Path]
    root: Path | None = None  # if the paths go into an archive, their names start below this

    def open(self) -> IO[bytes]:
        if self.root is None:
            return self.paths[0].open("rb")
        stream = tempfile.TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in self.paths:
                for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
                    archive.write(file, file.relative_to(self.root))
        stream.seek(0)
        return stream


def downloads(case: Case) -> dict[str, Download]:
    """Return them by their file names."""
    folder = case.folder
    found = {"page.html": Download("This page", [folder / PAGE])}
    if name := case.question.tables:
        tables = folder / ANSWER / name
        if tables.is_dir():
            found[f"{name}.zip"] = Download("Tables and figures", [tables], tables)
        else:
            found[name] = Download("The table", [tables])
    found["answer.json"] = Download("The numbers", [folder / VALUES])
    if (folder / PAGES).is_dir():
        found["writers.zip"] = Download("A page for each writer", [folder / PAGES], folder / PAGES)
    inputs = [folder / slot.name for slot in case.question.slots]
    whole = [folder / RECORD, folder / PAGE, *inputs]
    found["record.zip"] = Download("The record, with your texts", whole, folder)
    return found
