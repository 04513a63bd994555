"""Pages whose words are not drawn once each, in the order of their reading."""

import textwrap

import pytest
from samples import write

from avgraph.text.formats.pdf import read_pdf
from avgraph.text.own_words import own_words

TEXT = write(0, sentences=40).replace("'", "")
LETTER = 6  # points wide, in Courier of 10


def drawn(*pages):
    """A PDF of pages of (x, row, text), or (x, row, text, size)."""

    def show(x, row, text, size=10):
        return f"BT /F {size} Tf {x} {760 - 12 * row} Td ({text}) Tj ET"

    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        stream = "\n".join(show(*piece) for piece in page)
        link = f"/Parent 2 0 R/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page{link}/MediaBox[0 0 612 792]{font}>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj {text} endobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode()


def lines(width=70, x=70):
    return [(x, row, line) for row, line in enumerate(textwrap.wrap(TEXT, width))]


def numbers(x, step=1):
    return [(x, row, row + 1) for _, row, _ in lines() if (row + 1) % step == 0]


def by_row(pieces):
    return sorted(pieces, key=lambda piece: (piece[1], piece[0]))


def columns(count):
    column = lines(80 // count - 4)
    rows = -(-len(column) // count)
    return [(40 + 500 // count * (row // rows), row % rows, text) for _, row, text in column]


def letters():
    return [(x + LETTER * n, row, a) for x, row, line in lines() for n, a in enumerate(line)]


def drop_cap():
    first, second, *rest = lines()
    return [(70, 1, TEXT[0], 30), (90, 0, first[2][1:]), (90, 1, second[2]), *rest]


LAYOUTS = {
    "numbers on the left": by_row(lines() + numbers(40)),
    "numbers on the right": by_row(lines() + numbers(540)),
    "every fifth number": by_row(lines() + numbers(40, 5)),
    "numbers drawn last": lines() + numbers(40),
    "two columns": columns(2),
    "two columns by row": by_row(columns(2)),
    "three columns by row": by_row(columns(3)),
    "each line twice": by_row(lines() + lines(x=70.4)),
    "each letter twice": [(x + shift, row, a) for x, row, a in letters() for shift in (0, 0.3)],
    "the page twice": lines() + lines(),
    "a drop cap": drop_cap(),
    "a drop cap drawn last": drop_cap()[1:] + drop_cap()[:1],
}


def kept(*pages):
    return own_words(read_pdf(drawn(*pages), "a.pdf")).kept().split()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_page_is_read_as_a_person_reads_it(layout):
    assert kept(LAYOUTS[layout]) == TEXT.split()


def test_a_last_pages_one_line_loses_its_number_too():
    last = [(40, 0, 99), (70, 0, "So it ends.")]
    assert kept(LAYOUTS["numbers on the left"], last) == f"{TEXT} So it ends.".split()


def test_a_table_stays_in_rows_and_keeps_its_figures():
    rows = [(year, "wheat", "sold well") for year in (1840, 1847, 1861, 1862, 1890, 1899)]
    cells = [(70 + 150 * n, row, x) for row, cells in enumerate(rows) for n, x in enumerate(cells)]
    assert kept(cells) == " ".join(str(cell) for row in rows for cell in row).split()
