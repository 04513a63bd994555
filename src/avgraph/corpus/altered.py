"""Our cases of imitated, disguised and polished English, in PAN's folders of problems.

imitations.jsonl is model-written: a chatbot saw three essays by a writer of the Riddell-Juola
corpus (CC0), and wrote a new one in that style. `way` names what it was asked to copy.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from avgraph.base.files import digest, write_text
from avgraph.corpus.json_lines import read_objects

IMITATIONS = Path(__file__).with_name("imitations.jsonl")
KNOWN_TEXTS, OWN_TEXTS, MOST_CASES = 3, 3, 150

Row = dict[str, Any]


class _Case(NamedTuple):
    known: list[str]
    questioned: str
    authors: tuple[str, str]


def write_altered(machine: Path, calibration: Path, test: Path) -> None:
    """A third of the imitated writers are kept for testing, and all of the other cases."""
    generator = random.Random(0)
    workers = _rows(machine / "riddell-juola.jsonl.xz")
    essays = _grouped((row for row in workers if row["kind"] == "essay"), "author")
    imitations = _rows(IMITATIONS)
    tested = sorted({row["author"] for row in imitations}, key=digest)[::3]
    _write(calibration, _imitated((r for r in imitations if r["author"] not in tested), essays))
    _write(test / "imitated", _imitated((r for r in imitations if r["author"] in tested), essays))
    disguises = [row for row in workers if row["origin"] == "disguise"]
    _write(test / "disguised", _disguised([r for r in disguises if not r["generator"]], essays))
    _write(test / "translated", _disguised([r for r in disguises if r["generator"]], essays))
    pastiches = [row for file in sorted(machine.glob("pastiche-*")) for row in _rows(file)]
    _write(test / "pastiches", _pastiches(pastiches, generator))
    _write(test / "polished", _polished(_rows(machine / "l2r.jsonl.xz"), generator))


def _rows(file: Path) -> list[Row]:
    return [row for _, row in read_objects(file)]


def _grouped(rows: Iterable[Row], *keys: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[" ".join(row[key] for key in keys)].append(row)
    return groups


def _imitated(imitations: Iterable[Row], essays: dict[str, list[Row]]) -> Iterator[_Case]:
    for imitation in imitations:
        author = imitation["author"]
        known = [row["text"] for row in essays[author] if row["source"] in imitation["seen"]]
        yield _Case(known, imitation["text"], (author, f"{author} imitated"))
        own = (row["text"] for row in essays[author] if row["text"] not in known)
        for text in sorted(own, key=lambda text: digest(text, imitation["text"]))[:OWN_TEXTS]:
            yield _Case(known, text, (author, author))


def _disguised(disguises: list[Row], essays: dict[str, list[Row]]) -> Iterator[_Case]:
    """Each is set against its own writer, and against the writer of another."""
    for disguise, other in zip(disguises, reversed(disguises), strict=True):
        for author in dict.fromkeys([disguise["author"], other["author"]]):
            known = [row["text"] for row in essays[author][:KNOWN_TEXTS]]
            yield _Case(known, disguise["text"], (author, disguise["author"]))


def _pastiches(rows: list[Row], generator: random.Random) -> Iterator[_Case]:
    books = _grouped((row for row in rows if row["origin"] == "human"), "author")
    imitations = [row for row in rows if row["origin"] == "imitation"]
    for imitation in generator.sample(imitations, MOST_CASES):
        author = imitation["author"]
        own, *known = (row["text"] for row in generator.sample(books[author], KNOWN_TEXTS + 1))
        yield _Case(known, imitation["text"], (author, f"{author} imitated"))
        yield _Case(known, own, (author, author))


def _polished(rows: list[Row], generator: random.Random) -> Iterator[_Case]:
    """A text's first half meets its second half, polished. Strangers have one chatbot's polish."""
    originals = {row["source"]: row["text"] for row in rows if row["origin"] == "human"}
    polished = [row for row in rows if row["origin"] == "polished" and row["source"] in originals]
    alike = _grouped(polished, "generator", "kind")
    for row in generator.sample(polished, MOST_CASES):
        writer = row["source"]
        first = originals[writer].split()
        second = row["text"].split()
        known = " ".join(first[: len(first) // 2])
        yield _Case([known], " ".join(second[len(second) // 2 :]), (writer, writer))
        others = [r for r in alike[f"{row['generator']} {row['kind']}"] if r["source"] != writer]
        stranger = generator.choice(others)
        yield _Case([row["text"]], stranger["text"], (writer, stranger["source"]))


def _write(folder: Path, cases: Iterable[_Case]) -> None:
    truths = []
    for number, case in enumerate(cases):
        name = f"{number:03}"
        write_text(folder / name / "unknown.txt", case.questioned)
        for place, text in enumerate(case.known, start=1):
            write_text(folder / name / f"known{place:02}.txt", text)
        same = case.authors[0] == case.authors[1]
        truths.append(json.dumps({"id": name, "same": same, "authors": case.authors}) + "\n")
    write_text(folder / "truth.jsonl", "".join(truths))
