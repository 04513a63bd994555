"""Pages hold nothing that was left out, and models nothing that is one text's or an address's."""

import pytest
from samples import documents, in_greek, train, write, write_files

from avgraph import Verifier
from avgraph.lang.addresses import spans_without_addresses
from avgraph.lang.lexicon import Lexicon
from avgraph.lang.registry import learn_language, open_language
from avgraph.lang.tokens import Tokens
from avgraph.papers.poster.ngrams import Ngrams

ADDRESS = "zelda_quux.vrom@xyzzy.plugh.example"
ADDRESS_PARTS = ["zelda", "quux", "vrom", "xyzzy", "plugh"]


def mail(author, number):
    quoted = "> Is the biopsy back?\n> Tell nobody."
    body = "\n\n".join(write(author, 10 * number + n, 15) for n in range(3))
    return f"{quoted}\n\n{body}\n-- \n12 Quince Lane\n{ADDRESS}"


@pytest.mark.parametrize(
    "command",
    [
        "verify old/0 new/0/e.txt",
        "attribute --candidates old new/0/e.txt",
        "screen --known old --questioned new --model model",
        "segment new/0/e.txt",
        "cluster old",
    ],
)
def test_a_page_counts_what_was_left_out(tmp_path, monkeypatch, cli, model, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model").symlink_to(model)
    write_files(tmp_path, {f"old/{a}/{n}.txt": mail(a, n) for a in range(2) for n in range(2)})
    write_files(tmp_path, {f"new/{a}/e.txt": mail(a, 9) for a in range(2)})
    cli(*command.split(), "--html", "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "8 of quoted or forwarded mail, 5 of signature" in page
    assert [word for word in ("biopsy", "Tell nobody", "Quince", "xyzzy.") if word in page] == []


def test_the_shaded_text_marks_each_gap_once(model, tmp_path, look):
    reply = f"> Are you\n> coming?\n{write(100, 9)}\n-- \nThe office"
    (tmp_path / "why.html").write_text(Verifier.load(model).explain(write(100), reply), "utf-8")
    text = look(tmp_path / "why.html").locator(".text").last
    marks = ["[5 words left out: quoted or forwarded mail]", "[3 words left out: signature]"]
    assert text.locator(".cut").all_text_contents() == marks
    assert text.text_content() == f"{marks[0]}\n{write(100, 9)}\n{marks[1]}"


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("three @ five pence", [(0, 4)]),
        ("a @ b . c", []),
        ("1 2 3 4 5 6 7 8 9 @ b . c . d end", [(0, 2), (15, 16)]),
    ],
)
def test_where_addresses_stand(text, spans):
    assert list(spans_without_addresses(text.split())) == spans


def test_a_verifier_learns_no_part_of_an_address_that_everyone_repeats(tmp_path):
    rows = documents(12, 4, 15)
    for row in rows:
        row["text"] = f"The quince fell. {row['text']} Write to {ADDRESS} today."
    saved = (train(tmp_path / "model", rows, network_steps=0) / "model.json").read_text()
    assert "quince" in saved
    assert [part for part in ADDRESS_PARTS if part[:4] in saved] == []


def test_learnt_classes_hold_no_part_of_an_address():
    texts = [f"{in_greek(write(n))} {ADDRESS}" for n in range(5)]
    saved = learn_language("el", texts, "abcde").model_dump_json()
    assert in_greek("garden") in saved
    assert [part for part in ADDRESS_PARTS if part in saved] == []


def test_a_lexicon_holds_no_word_of_one_writer_however_often_it_is_used():
    def repeated(word):
        starts = list(range(0, 60 * 6, 6))
        return Tokens(f"{word} " * 60, [word] * 60, ["UH"] * 60, starts, [n + 5 for n in starts])

    lexicon = Lexicon.learn(map(repeated, ["zelda", "hello", "hello", "hello"]), "abcd")
    assert lexicon.words == {"UH": "hello"}


def test_every_saved_ngram_is_in_two_texts_and_in_no_address():
    texts = [f"{write(n)} Ask {ADDRESS}" for n in range(4)]
    texts[0] = f"My biopsy is back. {texts[0]}"
    annotated = list(open_language().annotate(texts))
    features = Ngrams.learn(annotated)[0].features
    spaced = [f" {' '.join(tokens.words)} " for tokens in annotated]
    assert min(sum(f" {phrase} " in text for text in spaced) for phrase in features["words"]) == 2
    saved = " ".join(name for names in features.values() for name in names)
    assert [word for word in ["biopsy", *ADDRESS_PARTS] if word[:4] in saved] == []
