from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from avgraph.corpus.records import Document
from avgraph.corpus.sampling import draw_cases, within_source

LABELS = st.tuples(
    *(st.sampled_from(values) for values in ("abcd", ["x", "y", None], ["1", "2", None]))
)


@given(st.lists(LABELS, max_size=20), st.integers(1, 3), st.booleans())
def test_any_corpus_gives_distinct_cases_with_their_controls(labels, known, across):
    texts = [Document("", "", *row) for row in labels]
    draws = draw_cases(texts, 21, known=known, across_types=across, seed=0)
    assert len({(frozenset(d.known), d.questioned) for d in draws}) == len(draws) <= 20
    for true, control in zip(draws[::2], draws[1::2], strict=True):
        assert (true.same, control.same) == (True, False)
        assert true.known == control.known
        assert 1 <= len(true.known) <= known
        assert true.questioned not in true.known
        (author,) = {texts[row].author for row in (*true.known, true.questioned)}
        assert texts[control.questioned].author != author


def test_authors_take_turns_and_controls_keep_the_type():
    texts = [Document("", "", f"{n // 6}", "xyz"[n % 3], f"book{n // 2}") for n in range(72)]
    draws = draw_cases(texts, 48, known=1, across_types=True, seed=0)
    assert set(Counter(texts[draw.known[0]].author for draw in draws).values()) == {4}
    assert not within_source(texts, draws)
    for true, control in zip(draws[::2], draws[1::2], strict=True):
        first, second, stranger = (
            texts[r] for r in (*true.known, true.questioned, control.questioned)
        )
        assert first.discourse_type != second.discourse_type == stranger.discourse_type


def test_a_case_lies_within_one_source_only_if_no_other_can():
    texts = [Document("", "", f"{n // 3}", None, f"book{n // 3}") for n in range(12)]
    assert within_source(texts, draw_cases(texts, 20, seed=0))
    texts.append(Document("", "", "0", None, "a second book"))
    draws = draw_cases(texts, 20, seed=0)
    assert {texts[draw.known[0]].author for draw in draws} == {"0"}
    assert not within_source(texts, draws)


def test_matched_strangers_share_the_subject():
    subjects = ["oar keel mast", "flour yeast oven", "pawn rook check"]
    texts = [Document(f"the {subjects[n // 4 % 3]}", "", f"{n // 4}") for n in range(48)]

    def shared(among):
        controls = draw_cases(texts, 48, matched_among=among, seed=0)[1::2]
        return sum(texts[d.known[0]].text == texts[d.questioned].text for d in controls)

    assert shared(1) < 14
    assert shared(40) == 24
