"""PAN's verification problems: JSON Lines (2020-2023), or a folder each (2013-2015)."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.progress import track
from avgraph.corpus.folders import is_text
from avgraph.corpus.json_lines import read_objects
from avgraph.corpus.records import Corpus, Document, Problem, Store
from avgraph.text.cleaning import clean_label, clean_text
from avgraph.text.files import File, entries
from avgraph.text.formats.plain import decode
from avgraph.text.reading import read_document

_TYPE_KEYS = ("discourse_types", "discourse_type", "fandoms")

Labels = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Truth:
    same: bool
    authors: Labels = (None, None)


def find_pairs_file(path: Path) -> Path | None:
    files = entries(path) if path.is_dir() else [path]
    found = [file for file in files if file.suffix.lower() == ".jsonl" and _holds_pairs(file)]
    return _only(found, "pairs")


def find_truth_file(path: Path) -> Path | None:
    if not path.is_dir():
        return path if path.is_file() else None
    names = ("truth.jsonl", "truth.txt")
    return _only([file for file in entries(path) if file.name.lower().endswith(names)], "truth")


def _only(files: list[Path], kind: str) -> Path | None:
    if len(files) > 1:
        raise AvgraphError(
            f"{files[0].parent} holds several {kind} files ({listing(f.name for f in files)}). "
            "Give the path of one."
        )
    return files[0] if files else None


def _holds_pairs(file: Path) -> bool:
    if file.name.lower() == "pairs.jsonl":
        return file.is_file()
    may_hold = file.is_file() and not file.name.lower().endswith("truth.jsonl")
    return may_hold and "pair" in next(read_objects(file), (0, {}))[1]


def identified_objects(path: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the id, the place and the object of each line, and refuse a repeated id."""
    lines: dict[str, int] = {}
    for number, row in read_objects(path):
        where = f"{path}, line {number}"
        name = clean_label(row.get("id"), where)
        if name is None:
            raise AvgraphError(f"{where}: there is no `id`. Give each line one.")
        if lines.setdefault(name, number) != number:
            raise AvgraphError(
                f"{where}: id {name} is also on line {lines[name]}. Give each line its own id."
            )
        yield name, f"{where} (id {name})", row


def read_truth(path: Path) -> dict[str, Truth]:
    if path.suffix.lower() == ".txt":
        return _read_yes_no(path)
    truths = {}
    for name, where, row in identified_objects(path):
        authors = _two_labels(row, "authors", where)
        same = row.get("same", row.get("value"))
        if not isinstance(same, int | float) or same not in (0, 1):
            raise AvgraphError(f"{where}: `same` must be true or false.")
        if None not in authors and (authors[0] == authors[1]) != same:
            raise AvgraphError(
                f"{where}: `same` is {str(bool(same)).lower()}, but the authors are "
                f"{authors[0]} and {authors[1]}. Correct one or the other."
            )
        truths[name] = Truth(bool(same), authors)
    return truths


def _read_yes_no(path: Path) -> dict[str, Truth]:
    truths = {}
    for number, line in enumerate(decode(path.read_bytes(), path).splitlines(), start=1):
        if line.strip():
            *names, answer = line.strip().rsplit(maxsplit=1)
            where = f"{path}, line {number}"
            name = clean_label("".join(names), where)
            if name is None or answer.upper() not in ("Y", "N"):
                raise AvgraphError(f"{where}: expected a problem's id, then Y or N.")
            if name in truths:
                raise AvgraphError(f"{where}: id {name} is repeated. Keep one line for it.")
            truths[name] = Truth(answer.upper() == "Y")
    return truths


def _two_labels(row: dict[str, Any], key: str, where: str) -> Labels:
    labels = row.get(key)
    if labels is None:
        return None, None
    if not isinstance(labels, list) or len(labels) != 2:
        raise AvgraphError(f"{where}: `{key}` must be a list of two.")
    return tuple(clean_label(label, where) for label in labels)


def pair_problems(path: Path, truths: dict[str, Truth] | None, store: Store) -> Iterator[Problem]:
    """Yield the problems one at a time. Each takes its line out of `truths`, if that is given."""
    for name, where, row in identified_objects(path):
        pair = row.get("pair")
        if not isinstance(pair, list) or [type(text) for text in pair] != [str, str]:
            raise AvgraphError(f"{where}: `pair` must be a list of two texts.")
        truth = truths.pop(name, None) if truths else None
        if truths is not None and truth is None:
            raise AvgraphError(f"{where}: the truth file has no line with this id. Add one.")
        types = _two_labels(row, next((key for key in _TYPE_KEYS if key in row), ""), where)
        sources = _two_labels(row, "sources", where)
        authors, origin = truth.authors if truth else (None, None), f"{path.name}, id {name}"
        first, second = (
            Document(store(clean_text(raw, where)), origin, *labels)
            for raw, *labels in zip(pair, authors, types, sources, strict=True)
        )
        yield Problem(name, (first,), second, truth.same if truth else None)


def read_pairs(path: Path, with_truth: bool, store: Store) -> Corpus:
    """Read a pairs file, joined by id to the truth file beside it if `with_truth`."""
    truths = read_truth(_truth_beside(path)) if with_truth else None
    corpus = Corpus()
    documents: dict[tuple[str | None, ...], Document] = {}  # a text in many pairs is held once
    for problem in track(pair_problems(path, truths, store), "Reading pairs"):
        first, second = (
            documents.setdefault((d.text, d.author, d.discourse_type, d.source), d)
            for d in (*problem.known, problem.questioned)
        )
        corpus.problems.append(Problem(problem.id, (first,), second, problem.same))
    corpus.documents = list(documents.values())
    if truths:
        corpus.notes.append(
            f"Skipped {counted(len(truths), 'truth line')} with no pair in {path.name}: "
            f"{listing(truths)}."
        )
    return corpus


def truth_for(corpus: Path) -> Path:
    pairs = find_pairs_file(corpus)
    if not (truth := _truth_beside(pairs) if pairs else find_truth_file(corpus)):
        raise AvgraphError(f"{corpus} has no truth file. Put truth.txt in it.")
    return truth


def _truth_beside(pairs: Path) -> Path:
    names = (f"{pairs.stem}-truth.jsonl".lower(), "truth.jsonl")
    beside = {file.name.lower(): file for file in entries(pairs.parent)}
    for name in names:
        if name in beside:
            return beside[name]
    raise AvgraphError(
        f"{pairs} has no truth file. Put truth.jsonl or {pairs.stem}-truth.jsonl beside it."
    )


def holds_problem_folders(folder: Path) -> bool:
    return any(
        entry.is_dir() and _named(entry, "unknown") and _named(entry, "known")
        for entry in entries(folder)
    )


def _named(folder: Path, prefix: str) -> list[Path]:
    return [f for f in entries(folder) if is_text(f) and f.name.lower().startswith(prefix)]


def read_problem_folders(folder: Path) -> Corpus:
    corpus = Corpus()
    for problem in track([entry for entry in entries(folder) if entry.is_dir()], "Reading"):
        known, questioned = (
            [
                Document(read_document(File.at(f)), f"{problem.name}/{f.name}")
                for f in _named(problem, prefix)
            ]
            for prefix in ("known", "unknown")
        )
        if not known and not questioned:
            corpus.notes.append(f"Skipped the folder {problem.name}, which holds no problem.")
            continue
        if not known or len(questioned) != 1:
            raise AvgraphError(f"{problem} must hold one unknown.txt and at least known01.txt.")
        name = clean_label(problem.name, str(problem)) or problem.name
        corpus.documents += known + questioned
        corpus.problems.append(Problem(name, tuple(known), questioned[0]))
    return corpus
