"""Our own data, with its authors dealt once into those who train, calibrate and test the models.

The card of the built-in models names the sources. They are tables of `author`, `discourse_type`,
`source` and `text`.
"""

import json
import shutil
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from avgraph.base.files import digest, write_bytes, write_text
from avgraph.base.progress import track
from avgraph.corpus.altered import write_altered
from avgraph.corpus.json_lines import read_objects
from avgraph.corpus.layouts import read_authored
from avgraph.corpus.records import Document
from avgraph.corpus.style_change import PROBLEMS
from avgraph.corpus.usable import by_author

TRAINING, CALIBRATION, TEST = "training", "calibration", "test"


class Source(NamedTuple):
    """Whoever neither calibrates nor tests is trained on, so those shares sum to 1 where the
    terms let no model learn from the texts.
    """

    path: str
    calibration: float = 0  # a share of its authors
    test: float = 0
    language: str = "en"


SOURCES = {
    "stackexchange": Source("open/stackexchange", 0.05),
    "congress": Source("open/congress", 0.2),
    "gutenberg": Source("open/gutenberg", 0.2),
    "magazine": Source("open/opensource-com", 0.2),
    "stories": Source("open/scp", 0.3),
    "talk-pages": Source("open/wikipedia-talk", 0.3),
    "courts": Source("open/courts", 0.5),
    "government-blogs": Source("open/government-blogs", 0.25),
    "community-blogs": Source("open/community-blogs", 0.25),
    "proposals": Source("open/proposals", 0.25),
    "commits": Source("open/commits", 1),
    "abstracts": Source("kinds/abstracts", 0.15, 0.25),
    "chat": Source("kinds/chat", 0.25, 0.35),
    "coursework": Source("kinds/coursework", 0.3, 0.35),
    "developers": Source("kinds/developers", 0.5, 0.5),
    "learners": Source("kinds/learners", 0.5, 0.5),
    "blogs": Source("modern/blogs", 0.5, 0.5),
    "lists": Source("modern/lists", 0.5, 0.5),
    "news": Source("c50", 0.5, 0.5),
    "books": Source("crossgenre", 0.2, 1 / 3),
    # Other languages' models are calibrated on folds of their training authors.
    **{
        f"{c}-novels": Source(f"languages/{c}", 0, 0.3, c)
        for c in "cs de es fr hu it pl pt".split()
    },
    **{f"{c}-speeches": Source(f"kinds/{c}-speeches", 0, 0.3, c) for c in "de es fr pl pt".split()},
    "es-essays": Source("languages/es-essays", 0, 0.3, "es"),
    "pt-blogs": Source("kinds/pt-blogs", 0, 1, "pt"),
    "nl-students": Source("kinds/nl-students", 0, 1, "nl"),
    "ru-novels": Source("languages/ru", 0, 1, "ru"),
    "ru-articles": Source("kinds/ru-articles", 0, 1, "ru"),
}
ARCHIVES = ("c50", "pan14-essays", "pan14-train", "style-change", "clustering")


def gather(data: Path, folder: Path) -> None:
    """Write training/LANGUAGE.jsonl, calibration/KIND.jsonl, imitations/, threads/ and test/.

    novels.jsonl has the fiction of the calibration's books again, with each book as a source.
    """
    write_altered(data / "machine", folder / "imitations", folder / TEST)
    for name in ARCHIVES:
        with tarfile.open(data / f"{name}.tar.xz") as archive:
            archive.extractall(folder / "archives", filter="data")
    _hold_out_clusterings(folder / "archives" / "clustering", folder / TEST)
    deal_threads(folder / "archives/style-change", folder)
    roles: dict[str, str] = {}  # an author of two kinds keeps the first role
    tables: dict[str, list[Document]] = defaultdict(list)
    for kind in track(sorted(SOURCES, key=lambda kind: kind != "books"), "Gathering"):
        source = SOURCES[kind]
        texts = _read(kind, data, folder / "archives")
        roles = dict(_dealt(texts, source)) | roles
        for text in texts:
            role = roles[str(text.author)]
            if role == TRAINING and source.calibration + source.test < 1:
                genre = text.discourse_type if kind == "books" else kind
                tables[f"{role}/{source.language}"].append(replace(text, discourse_type=genre))
            elif role != TRAINING:
                # A case of books crosses genres, which is harder than crossing books.
                genre_apart = replace(text, source=text.discourse_type)
                tables[f"{role}/{kind}"].append(genre_apart if kind == "books" else text)
                if kind == "books" and text.discourse_type == "fiction":
                    tables["novels" if role == CALIBRATION else f"{TEST}/en-novels"].append(text)
    for name, texts in tables.items():
        write_text(folder / f"{name}.jsonl", "".join(map(_line, texts)))


def _hold_out_clusterings(archive: Path, folder: Path) -> None:
    """Copy every second problem of PAN 2017, by language. Only the others shaped `cluster`."""
    for problem in json.loads((archive / "info.json").read_bytes())[1::2]:
        for part in (problem["folder"], f"truth/{problem['folder']}"):
            copy = folder / f"pan17-{problem['language']}" / part
            shutil.copytree(archive / part, copy, dirs_exist_ok=True)


def deal_threads(archive: Path, folder: Path) -> None:
    """Of PAN's problems of style change, which name no authors, every third is kept for tests."""
    for level in filter(Path.is_dir, archive.iterdir()):
        problems = sorted(level.glob(PROBLEMS), key=lambda file: int(file.stem.split("-")[-1]))
        for number, problem in enumerate(problems, start=1):
            home = folder / ("threads" if number % 3 else f"{TEST}/threads") / level.name
            for file in (problem, level / f"truth-{problem.stem}.json"):
                write_bytes(home / file.name, file.read_bytes())


def _read(kind: str, data: Path, archives: Path) -> list[Document]:
    if kind == "books":
        return [_excerpt(row) for _, row in read_objects(data / "crossgenre/large.jsonl")]
    if kind == "news":
        files = sorted(archives.glob("**/C50t*/*/*.txt"))
        return [Document(f.read_text("utf-8"), "", f.parent.name, "news", f.stem) for f in files]
    texts = read_authored(data / f"{SOURCES[kind].path}.jsonl.xz").documents
    is_named_apart = SOURCES[kind].path.startswith("open/")
    return texts if is_named_apart else [replace(t, author=f"{kind}:{t.author}") for t in texts]


def _excerpt(row: dict[str, str]) -> Document:
    first, *_, last = row["author"].split(" (")[0].lower().split()
    author = f"gutenberg:{last}-{first[0]}"  # as the other books name them
    return Document(row["text"], "", author, row["discourse_type"], str(row["gutenberg_id"]))


def _dealt(texts: Iterable[Document], source: Source) -> Iterator[tuple[str, str]]:
    """Authors with one source are dealt apart from the rest, since few novelists have two."""
    authors = by_author(list(texts))
    several = {name for name, own in authors.items() if len({text.source for text in own}) > 1}
    for names in (several, authors.keys() - several):
        for place, name in enumerate(sorted(names, key=digest)):
            share = (place + 0.5) / len(names)
            if share < source.test:
                yield name, TEST
            else:
                yield name, CALIBRATION if share < source.test + source.calibration else TRAINING


def _line(text: Document) -> str:
    labels = {"author": text.author, "discourse_type": text.discourse_type, "source": text.source}
    return json.dumps(labels | {"text": text.text}) + "\n"
