"""PDF: the text of each page, with a form feed between two."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from avgraph.base.errors import counted, listing
from avgraph.text.cleaning import MOST_CHARACTERS, clean_text, too_long
from avgraph.text.formats.containers import locked, no_text
from avgraph.text.formats.pdf_layout import Piece, page_texts
from avgraph.text.mending import damage, with_ligatures, with_whole_words
from avgraph.text.prose import Prose

_LINE_END_HYPHEN = 2  # PDFium's code for it, after which it marks no new line


def read_pdf(data: bytes, where: object) -> Prose:
    document = _opened(data)
    pages, length = [], 0
    for page in page_texts(_words_of(document, number) for number in range(len(document))):
        # PDFium counts in UTF-16, so a rare character comes in two halves.
        pages.append(page.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        length += len(page)
        if length > MOST_CHARACTERS:
            raise too_long(where)
    empty = [number for number, page in enumerate(pages, 1) if not page.strip()]
    if len(empty) == len(pages):
        raise no_text()
    text = with_whole_words(with_ligatures(clean_text("\n\f".join(pages), where)))
    faults, notes = list(damage(text)), []
    if empty:
        notes.append(f"{where} has pages without text, perhaps scans: {listing(empty)}.")
    if faults:
        notes.append(
            f"{where} is damaged in {counted(len(faults), 'place')}, where letters or spaces are "
            "lost. If you can, use the file that the PDF was made from."
        )
    return Prose(text, faults, notes)


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise locked() from None
        raise


def _words_of(document: pdfium.PdfDocument, number: int) -> list[Piece]:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        return list(_words(text.raw))


def _words(text: raw.FPDF_TEXTPAGE) -> Iterator[Piece]:
    """Yield a page's words in the order of their drawing. A jump, or a change of size, ends one."""
    box, word, line, space = raw.FS_RECTF(), None, 0, ""
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        if code == 32 or (code in (10, 13) and raw.FPDFText_IsGenerated(text, index)):
            line += code == 10
            space = " "
            continue
        raw.FPDFText_GetLooseCharBox(text, index, ctypes.byref(box))
        is_hyphen = code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(text, index)
        character = "-" if is_hyphen else _character(code)
        letter = Piece(space + character, line, box.left, box.right, box.bottom, box.top)
        if word and not space and word.adjoins(letter, word.height / 2):
            word.extend(letter)
        else:
            yield from [word] if word else []
            word = letter
        line += bool(is_hyphen)
        space = ""
    yield from [word] if word else []


def _character(code: int) -> str:
    """A font that names no letter for a ligature leaves a control code."""
    is_lost = (code < 32 and code != 9) or code == 0xFFFE or code > sys.maxunicode
    return "\ufffd" if is_lost else chr(code)
