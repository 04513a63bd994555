import random
from itertools import groupby

import pytest

from avgraph.corpus.collaborations import Writers
from avgraph.corpus.records import Document

TEXTS = [
    Document("\n\n".join([f"{author} {book} {n} " * 10 + "end."] * 4), "", author, kind, book)
    for author, kind in zip("abcde", ["novel"] * 3 + ["essay"] * 2, strict=True)
    for book in (f"{author}1", f"{author}2")
    for n in range(5)
]


@pytest.mark.parametrize("seed", range(5))
def test_writers_of_one_type_take_turns_and_are_known_from_other_books(seed):
    writers = Writers(TEXTS, random.Random(seed))
    known, works = zip(*(writers.divided(own, 200) for own in writers.draw(2, 500)), strict=True)
    assert len({text.discourse_type for own in works for text in own}) == 1
    written = writers.by_turns(works, [100, 150, 60, 100])
    turns = [list(turn) for _, turn in groupby(written, lambda paragraph: paragraph.author)]
    assert list(map(len, turns)) == [4, 5, 2, 4]  # of 31 words each
    assert all(paragraph.text.startswith(paragraph.author) for paragraph in written)
    books = {paragraph.text.split()[1] for paragraph in written}
    assert list(map(len, known)) == [2, 2]
    assert books.isdisjoint(text.source for own in known for text in own)
