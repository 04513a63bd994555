"""Sentences, tags and dependency trees from spaCy, with word lengths and frequency bands."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import pyarrow as pa
from spacy.language import Language
from spacy.tokens import Span
from wordfreq import available_languages, zipf_frequency

from avgraph.base.files import file_sha256
from avgraph.base.progress import track
from avgraph.corpus import tables
from avgraph.lang.english.spacy_model import load_pipeline
from avgraph.papers.poster import schemas

PASSAGE = 20_000  # characters parsed at once; spaCy needs 10 kB of memory for each
_SPACE_OR_WORD = re.compile(r"((?:\s|<nl>)+)|(?:(?!<nl>)\S)+")


@cache
def _pipeline() -> Language:
    return load_pipeline("ner", "lemmatizer", "attribute_ruler", "senter")


def parser_sha256() -> str:
    """Return a checksum of what parses depend on: spaCy's weights, and word frequencies."""
    weights = sorted(Path(str(_pipeline().path)).glob("*/model"))
    files = [*weights, Path(available_languages()["en"])]
    return hashlib.sha256(" ".join(map(file_sha256, files)).encode()).hexdigest()


def parse_shard(documents: Path, shard: int, shards: int, output: Path) -> None:
    """Parse the texts whose ids fall to this shard."""
    rows = tables.read_rows(documents, "doc_id", "text")
    table = parse([row for row in rows if int(row[0], 16) % shards == shard])
    with tables.writing(output, schemas.PARSES) as writer:
        writer.write_table(table)


def parse(documents: Sequence[tuple[str, str]]) -> pa.Table:
    """Return one row for each token of each (doc_id, text)."""
    pipeline = _pipeline()
    pieces = [tables.from_rows(schemas.PARSES, [])]
    for doc_id, text in track(documents, "Parsing"):
        sentences = (
            (sentence, offsets)
            for passage, offsets in _passages(text)
            for sentence in pipeline(passage).sents
        )
        rows = [
            (doc_id, number, *row)
            for number, (sentence, offsets) in enumerate(sentences)
            for row in _token_rows(sentence, offsets)
        ]
        pieces.append(tables.from_rows(schemas.PARSES, rows))
    return pa.concat_tables(pieces).combine_chunks()


def _passages(text: str) -> Iterator[tuple[str, list[int]]]:
    """Yield the text in single-spaced pieces, each with its characters' places in `text`.

    spaCy would make a node of each line break. Pieces end at a full stop where one is near.
    """
    words: list[str] = []
    offsets: list[int] = []
    for match in _SPACE_OR_WORD.finditer(text):
        if match[1]:
            continue
        for start in range(match.start(), match.end(), PASSAGE):
            end = min(start + PASSAGE, match.end())
            words.append(text[start:end])
            offsets += range(start, end + 1)
            if len(offsets) > (PASSAGE if text[end - 1] in ".?!" else 2 * PASSAGE):
                yield " ".join(words), offsets
                words, offsets = [], []
    if words:
        yield " ".join(words), offsets


def _token_rows(sentence: Span, offsets: list[int]) -> Iterator[tables.Row]:
    for token in sentence:
        word, start = token.text, offsets[token.idx]
        position, head = token.i - sentence.start, token.head.i - sentence.start
        features = len(word), frequency_band(word.lower())
        yield position, word, token.tag_, head, token.dep_, *features, start, start + len(word)


@cache
def frequency_band(word: str) -> int:
    """Return the integer part of log10 of the word's occurrences per billion words."""
    return int(zipf_frequency(word, "en"))
