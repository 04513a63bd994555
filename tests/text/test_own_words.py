import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import write

from avgraph.text.mending import damage, with_ligatures
from avgraph.text.own_words import own_words

OWN, MORE, OTHER = (textwrap.fill(write(author, sentences=12), 72) for author in range(3))
QUOTED = textwrap.indent(OTHER, "> ")
FIELDS = "From: Office\nSent: Monday, May 14, 2001 4:39 PM\nTo: Desk\nSubject: Plans\n\n"
MAIL = {
    "Gmail": f"On Mon, May 14, 2001 at 4:39 PM Office <\noffice@example.org> wrote:\n\n{QUOTED}",
    "Thunderbird": f"On 14/05/2001 16:39, Office wrote:\n{QUOTED}",
    "Yahoo": f"On Monday, May 14, 2001, 04:39:00 PM, Office <a@example.org> wrote:\n\n{OTHER}",
    "Outlook": f"-----Original Message-----\n{FIELDS}{OTHER}",
    "Outlook on the web": f"{'_' * 32}\n{FIELDS}{OTHER}",
    "Outlook, bare": FIELDS + OTHER,
    "Outlook in German": f"Von: Amt\nGesendet: Montag\nAn: Pult\nBetreff: Pläne\n\n{OTHER}",
    "Apple": f"Sent from my iPhone\n\nBegin forwarded message:\n\n{OTHER}",
    "Notes": f"Office on 05/14/2001 04:39:00 PM\nTo: Desk\ncc:\nSubject: Plans\n\n{OTHER}",
    "French": f"Le 14 mai 2001 à 16:39, Bureau a écrit :\n{QUOTED}",
    "signature": "-- \nRecords Office\nRoom 12",
    "legal": "This e-mail is confidential. If you have received it in error, notify the sender.",
    "list": f"{'_' * 40}\nusers mailing list\nhttps://example.org/mailman/listinfo/users",
}
ENTRIES = {
    "APA": "Ash, B., & Elm, K. (199{}). On gardens and rivers. Journal of Walks, 3(2), 1-20.",
    "MLA": 'Ash, Birch. "On Gardens and the Rivers Beside Them." Walks, vol. 3, 199{}, pp. 1-20.',
    "Chicago": "Ash, Birch. 199{}. On Gardens and the Rivers Beside Them. York: Mill Press.",
    "Harvard": "Ash, B. (199{}) On gardens and the rivers beside them. 2nd edn. York: Mill Press.",
    "IEEE": '[{}] B. Ash and K. Elm, "On gardens and rivers," J. Walks, vol. 3, pp. 1-20, 1999.',
    "Vancouver": "{}. Ash B, Elm KL. On gardens and their rivers. J Walks. 1999;3(2):1-20.",
}


def kept(text):
    return own_words(text).kept().split()


@pytest.mark.parametrize("program", MAIL)
@pytest.mark.parametrize("line_break", ["\n", "<nl>"])
def test_what_a_mail_program_adds(program, line_break):
    text = f"{FIELDS}{OWN}\n\n{MAIL[program]}".replace("\n", line_break)
    assert own_words(text).blanked().replace("<nl>", " ").split() == OWN.split()


def test_answers_between_the_quotes_stay_and_so_does_a_closing():
    text = f"Office wrote:\n{QUOTED}\n\n{OWN}\n\n{QUOTED}\n{MORE}\n\nRegards,\nOffice\nTel 555 0100"
    assert kept(text) == f"{OWN} {MORE} Regards,".split()


@pytest.mark.parametrize("style", ENTRIES)
@pytest.mark.parametrize("heading", ["", "References\n", "7. WORKS CITED:\n\n"])
@pytest.mark.parametrize(("width", "between"), [(999, "\n"), (60, "\n"), (60, "\n\n")])
def test_reference_lists(style, heading, width, between):
    entries = between.join(textwrap.fill(ENTRIES[style].format(n), width) for n in range(1, 5))
    assert kept(f"{OWN}\n\n{heading}{entries}\n\n{MORE}") == f"{OWN} {MORE}".split()


@pytest.mark.parametrize(
    "quotation", [textwrap.indent(OTHER, "    "), f"{OTHER} (Ash, 1999, p. 3)"]
)
def test_block_quotations(quotation):
    assert kept(f"{OWN} So:\n\n{quotation}\n\n{MORE}") == f"{OWN} So: {MORE}".split()


@pytest.mark.parametrize("page_break", ["\n\f", "\n\n"])
def test_contents_page_numbers_and_running_heads(page_break):
    pages = [textwrap.fill(write(n, sentences=12), 72) for n in range(4)]
    contents = "Contents\nGardens ..... 1\nRivers ..... 2\nRoads ..... 4\n\n"
    book = page_break.join(f"On Gardens\n{page}\n- {n} -" for n, page in enumerate(pages, 1))
    assert (
        kept(book.replace("On Gardens\n", f"On Gardens\n{contents}", 1)) == " ".join(pages).split()
    )


@pytest.mark.parametrize(
    "text",
    [
        f'{OWN}\n\n"Who is there?" she said.\n\n    "Nobody," he said.\n    — Come in, then.',
        f"{OWN}\n\nOn the fifth of May, 1840, he wrote:\n\n{MORE}",
        f"{OWN}\n\nSources\n\nIn 1990 {MORE}",
        f"{OWN}\n\nThe message was confidential.\nTo: whom, though?\n\n1\n\n{MORE}",
        "\n".join(f"    {write(n, sentences=12)}" for n in range(3)),
        textwrap.indent(f"{OWN}\n\n{MORE}", "    "),
    ],
)
def test_what_only_looks_like_those_stays(text):
    assert own_words(text).cuts == ()


def test_words_divided_at_a_lines_end_are_whole_and_compounds_keep_their_hyphen():
    divided = "We went strai-\nght to the well-\nknown gar\u00adden, disre\u00ad\ngarding it."
    assert kept(divided)[2:8] == ["straight", "to", "the", "well-", "known", "garden,"]
    assert "disregarding" in kept(divided)
    wrapped = "An over-\nlooked and half-\nmoonlit lane."
    assert own_words(wrapped) == wrapped


def test_lost_ligatures_are_mended_where_one_makes_a_word_and_else_counted():
    text = with_ligatures(
        "The o\0ce was \0rst o\0 the zo\0q, thentherewasnospaceatall,foralongwhile."
    )
    assert text.startswith("The office was first off the zo\ufffdq,")
    assert [text[start:end][:4] for start, end, _ in damage(text)] == ["zo\ufffdq", "then"]


@given(st.lists(st.sampled_from([OWN, *MAIL.values(), *ENTRIES.values(), "References", "\f3", ""])))
def test_cuts_never_move_a_word(parts):
    prose = own_words("\n".join(parts))
    assert "".join(text for text, _ in prose.parts()) == prose
    assert all(shown in (read, " ") for shown, read in zip(prose.blanked(), prose, strict=True))
    assert prose.kept().split() == prose.blanked().split()


def test_chinese_prose_that_names_functions_is_no_listing():
    lines = (
        f"函数 read_page{n}() 先打开文件，然后把每一页的文字交给下一个步骤。" for n in range(5)
    )
    assert own_words("\n".join(lines)).cuts == ()
