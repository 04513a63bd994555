"""A corpus of the benchmark is read once, into its texts and the cases that it gives itself."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from avgraph.base.errors import AvgraphError
from avgraph.benchmark import schemas
from avgraph.benchmark.schemas import UNNAMED, Asked
from avgraph.corpus import pan, tables
from avgraph.corpus.folders import halves
from avgraph.corpus.layouts import read_authored, read_texts
from avgraph.corpus.records import Document
from avgraph.corpus.style_change import read_threads
from avgraph.corpus.usable import share_source
from avgraph.text.cleaning import text_id
from avgraph.text.reading import read_text

Truth = TypeVar("Truth")


class Stored(NamedTuple):
    main: list[Document]
    test: list[Document]
    given: list[Asked]  # the test corpus's, if there is one

    @classmethod
    def read(cls, texts: Path, given: Path) -> Self:
        parts = read_parts(texts)
        return cls(parts["main"], parts["test"], [Asked(*row) for row in tables.read_rows(given)])


def read_parts(texts: Path) -> dict[str, list[Document]]:
    parts: dict[str, list[Document]] = {"main": [], "test": []}
    for part, *labels, text in tables.read_rows(texts):
        parts[part].append(Document(text, "", *labels, doc_id=text_id(text)))
    return parts


def write_corpus(
    corpus: Path, test_corpus: Path | None, columns: Mapping[str, str], texts: Path, given: Path
) -> None:
    if not test_corpus and (two := halves(corpus)):
        corpus, test_corpus = two
    rows: list[tables.Row] = []
    cases: list[Asked] = []
    for part, path in (("main", corpus), ("test", test_corpus)):
        if path:
            documents, cases = _read(path, columns)
            distinct = {document.text: document for document in documents}.values()
            rows += [(part, d.author, d.discourse_type, d.source, d.text) for d in distinct]
    tables.write_rows(texts, schemas.TEXTS, rows)
    tables.write_rows(given, schemas.CASES, cases)


def _read(path: Path, columns: Mapping[str, str]) -> tuple[list[Document], list[Asked]]:
    """Where a corpus names no authors, each problem's writers are taken to be new ones."""
    if groups := [*_style_changes(path), *_clusterings(path)]:
        return [], groups
    corpus = read_texts(path, columns=columns)
    if not corpus.problems:
        is_signed = all(document.author for document in corpus.documents)
        return (corpus if is_signed else read_authored(path, columns=columns)).documents, []
    truths = pan.read_truth(pan.truth_for(path))
    documents, cases = [], []
    for problem in corpus.problems:
        if (truth := truths.get(problem.id)) is None:
            raise AvgraphError(f"{path}: the truth file has no line for {problem.id}. Add one.")
        first = truth.authors[0] or problem.id
        second = first if truth.same else truth.authors[1] or problem.id + UNNAMED
        documents += [replace(document, author=first) for document in problem.known]
        documents.append(replace(problem.questioned, author=second))
        within = truth.same and any(share_source(d, problem.questioned) for d in problem.known)
        cases.append(Asked(0, problem.id, first, second, truth.same, *problem.case(), within))
    return documents, cases


class _Member(BaseModel):
    document: str


def _style_changes(folder: Path) -> Iterator[Asked]:
    for fold, (name, lines, changes) in enumerate(read_threads(folder)):
        for number, (line, change) in enumerate(zip(lines, [False, *changes], strict=True)):
            yield Asked(fold, f"{name}-{number}", None, None, not change, (), line)


def _clusterings(folder: Path) -> Iterator[Asked]:
    """PAN's PROBLEM/*.txt are grouped in truth/PROBLEM/clustering.json."""
    for fold, truth in enumerate(sorted(folder.glob("truth/*/clustering.json"))):
        problem = truth.parent.name
        groups = _truth(truth, TypeAdapter(list[list[_Member]]))
        writers = {member.document: n for n, group in enumerate(groups) for member in group}
        for name, writer in sorted(writers.items()):
            text = read_text(folder / problem / name)
            yield Asked(fold, f"{problem}/{name}", None, f"{problem}-{writer}", True, (), text)


def _truth(file: Path, form: TypeAdapter[Truth]) -> Truth:
    try:
        return form.validate_json(file.read_text("utf-8-sig"))
    except (ValidationError, UnicodeError):
        raise AvgraphError(f"{file} is not a truth file in PAN's form.") from None
