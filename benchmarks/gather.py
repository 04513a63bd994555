"""Write the built-in models' training corpora, and the development kinds, as tables of documents.

The card in src/avgraph/models/builtin names the sources. DATA holds them as tables of `author`,
`discourse_type`, `source` and `text`.
"""

import argparse
import json
import lzma
import shutil
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]
# The files that a shipped model may learn from, and the kind of text in each.
SHIPPABLE = {
    "stackexchange": "question or answer",
    "congress": "floor speech",
    "gutenberg": "book",
    "opensource-com": "magazine article",
    "scp": "short story",
    "wikipedia-talk": "talk page comment",
    "courts": "court opinion",
    "government-blogs": "government blog",
    "community-blogs": "community blog",
    "proposals": "technical proposal",
}
# Russian is for testing only.
LANGUAGES = {code: [code] for code in "cs de fr hu it pl pt ru".split()} | {
    "es": ["es", "es-essays"]
}


def read(path: Path) -> list[Row]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def write(path: Path, rows: Iterable[Row]) -> None:
    columns = ("author", "discourse_type", "source", "text")
    lines = [json.dumps({column: row[column] for column in columns}) + "\n" for row in rows]
    path.write_text("".join(lines))
    print(f"{path}: {len(lines):,} texts")


def books(data: Path) -> tuple[list[Row], list[Row]]:
    """Return the cross-genre excerpts for training, and those of every third author."""
    rows = read(data / "crossgenre/large.jsonl")
    reserved = sorted({row["author"] for row in rows})[2::3]
    training: list[Row] = []
    held_out: list[Row] = []
    for row in rows:
        first, *_, last = row["author"].split(" (")[0].lower().split()
        author = {"author": f"gutenberg:{last}-{first[0]}"}  # as the other books name them
        if row["author"] in reserved:
            held_out.append(row | author | {"source": row["discourse_type"]})
        else:
            training.append(row | author | {"source": row["gutenberg_id"]})
    return training, held_out


def news(archive: Path) -> Iterator[Row]:
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.endswith(".txt") and (file := tar.extractfile(member)):
                labels = {"author": Path(member.name).parent.name, "source": member.name}
                yield labels | {"discourse_type": "news", "text": file.read().decode()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("folder", type=Path)
    data, folder = vars(parser.parse_args()).values()
    folder.mkdir(parents=True, exist_ok=True)
    training, held_out = books(data)
    reserved = {row["author"] for row in held_out}
    for name, kind in SHIPPABLE.items():
        rows = read(data / f"open/{name}.jsonl.xz")
        training += [
            row | {"discourse_type": kind} for row in rows if row["author"] not in reserved
        ]
    write(folder / "open-english.jsonl", training)
    write(folder / "books.jsonl", held_out)
    shutil.copyfile(data / "crossgenre/small.jsonl", folder / "crossgenre.jsonl")
    write(folder / "news.jsonl", sorted(news(data / "c50.tar.xz"), key=lambda row: row["source"]))
    for name in ("blogs", "lists"):
        write(folder / f"{name}.jsonl", read(data / f"modern/{name}.jsonl.xz"))
    for code, names in LANGUAGES.items():
        rows = (row for name in names for row in read(data / f"languages/{name}.jsonl.xz"))
        write(folder / f"{code}.jsonl", rows)
    for name in ("pan14-essays", "pan14-train", "style-change", "clustering"):
        with tarfile.open(data / f"{name}.tar.xz") as tar:
            tar.extractall(folder, filter="data")


if __name__ == "__main__":
    main()
