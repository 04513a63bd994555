from samples import documents, train

from avgraph.corpus.folds import kinds_of
from avgraph.corpus.records import Document
from avgraph.corpus.usable import manageable
from avgraph.models.verifier_files import load_verifier


def test_a_large_corpus_is_sampled_evenly():
    texts = [Document("", "", str(min(n // 20, 5)), None, doc_id=str(n)) for n in range(1000)]
    authors = [text.author for text in manageable(texts, 120, 0)]
    assert [authors.count(author) for author in "012345"] == [20] * 6


def test_types_that_share_their_authors_are_one_kind():
    labels = ["a novel", "a essay", "b novel", "b letter", "c post", "d post", "e mail"]
    kinds = kinds_of([Document("", "", *label.split()) for label in labels])
    assert [kinds.tolist().index(kind) for kind in kinds] == [0, 0, 0, 0, 4, 4, 6]


def test_the_record_is_of_each_kind_and_size(tmp_path):
    rows = [row | {"discourse_type": str(n // 45)} for n, row in enumerate(documents(45, 3, 10))]
    record = load_verifier(train(tmp_path / "model", rows, views=["graph"], network_steps=0)).record
    assert record.alone.kinds == 3
    assert record.alone.auc > 0.75
    assert record.alone.false_same <= record.alone.worst_false_same <= 0.1
    assert record.alone.band(several=False, tokens=100).below == 150


def test_one_seed_gives_one_model_which_records_its_settings(tmp_path):
    first, second = (train(tmp_path / name, documents(4, 2, 10), cohort=3) for name in "ab")
    assert (first / "model.json").read_bytes() == (second / "model.json").read_bytes()
    assert load_verifier(first).settings.items() >= {"cohort": 3, "seed": 0}.items()
