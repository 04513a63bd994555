"""PDF: the text of each page, with a form feed between two."""

import io
import logging

import pypdf

from avgraph.base.errors import counted, listing
from avgraph.text.cleaning import MOST_CHARACTERS, clean_text, too_long
from avgraph.text.formats.containers import locked, no_text
from avgraph.text.mending import damage, with_ligatures, with_whole_words
from avgraph.text.prose import Prose


def read_pdf(data: bytes, where: object) -> Prose:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on each flaw that it mends
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise locked()
    pages, length = [], 0
    for page in reader.pages:
        pages.append(page.extract_text().strip("\n"))
        length += len(pages[-1])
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
