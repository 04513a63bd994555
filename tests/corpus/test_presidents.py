from collections import Counter

from avgraph.corpus.layouts import read_authored
from avgraph.corpus.presidents import write_presidents


def test_namesakes_stay_apart_and_every_president_has_both_types(tmp_path):
    write_presidents(tmp_path / "pairs.jsonl", tmp_path / "truth.jsonl")
    documents = read_authored(tmp_path).documents
    types = Counter(author for author, _ in {(d.author, d.discourse_type) for d in documents})
    assert len(types) == 38
    assert set(types.values()) == {2}
    authors = {document.source: document.author for document in documents}
    assert authors["1797-Adams inaugural"] == "John Adams"
    assert authors["1825-Adams inaugural"] == "John Quincy Adams"
    assert authors["1885-Cleveland inaugural"] == authors["1893-Cleveland inaugural"]
    assert "1841-Harrison inaugural" not in authors  # he sent no annual message
    assert not any("\ufffd" in d.text for d in documents if d.source == "2005-Bush inaugural")
