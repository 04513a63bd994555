"""One file becomes one text: plain text, Word or PDF."""

import logging
import zipfile
from os import PathLike
from pathlib import Path

import charset_normalizer

from avgraph.base.errors import AvgraphError
from avgraph.text.cleaning import MOST_CHARACTERS, clean_text, too_long

log = logging.getLogger(__name__)
TEXT_SUFFIXES = (".txt", ".docx", ".pdf")
_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages")
_MOST_WORD_BYTES = 200_000_000
_OFFICE_VAULT = b"\xd0\xcf\x11\xe0"  # how a password-protected .docx begins


def read_text(path: str | PathLike[str]) -> str:
    """Return the text of a Word file (.docx), a PDF, or a file of plain text.

    Raises:
        AvgraphError: The file is missing, damaged, locked, a scan, or over the limits.
    """
    path = Path(path)
    if not path.is_file():
        cause = "is a folder, but one text is needed" if path.is_dir() else "is not a file"
        raise AvgraphError(f"{path} {cause}.")
    suffix = path.suffix.lower()
    if suffix in _OTHER_DOCUMENTS:
        raise AvgraphError(f"{path}: {suffix} files are not read. Save it as .docx or .txt.")
    if suffix not in (".docx", ".pdf"):
        if path.stat().st_size > 4 * MOST_CHARACTERS:
            raise too_long(path)
        return clean_text(decode(path), path)
    try:
        text = _word_text(path) if suffix == ".docx" else _pdf_text(path)
    except (AvgraphError, PermissionError):
        raise
    except Exception as error:  # both libraries raise all kinds on a damaged file
        raise AvgraphError(
            f"{path} is damaged, or is not a {suffix} file. Save it again, or as .txt."
        ) from error
    return clean_text(text, path)


def decode(path: Path) -> str:
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=encodings).best()
    if match is None:
        raise AvgraphError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(match)


def _locked(path: Path) -> AvgraphError:
    return AvgraphError(f"{path} is locked with a password. Save a copy without one.")


def _no_text(path: Path) -> AvgraphError:
    return AvgraphError(
        f"{path} holds no text: it may be a scan. Run text recognition (OCR) on it, or type it out."
    )


def _word_text(path: Path) -> str:
    """Read the body as it stands with tracked changes accepted, tables included."""
    import docx

    with path.open("rb") as file:
        if file.read(4) == _OFFICE_VAULT:
            raise _locked(path)
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_WORD_BYTES:
            raise AvgraphError(f"{path} unpacks to over the limit of 200 MB. Save it as .txt.")
    body = docx.Document(str(path)).element.body
    in_flow = "[not(ancestor::w:txbxContent or ancestor::w:moveFrom or ancestor::w:del)]"
    text = "\n".join(
        "".join(run.text for run in paragraph.xpath(f".//w:r{in_flow}"))
        for paragraph in body.xpath(f".//w:p{in_flow}")
    )
    if not text.strip() and body.xpath(".//w:drawing | .//w:pict"):
        raise _no_text(path)
    return text


def _pdf_text(path: Path) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on each flaw that it mends
    reader = pypdf.PdfReader(path)
    if reader.is_encrypted and not reader.decrypt(""):
        raise _locked(path)
    pages, length = [], 0
    for page in reader.pages:
        pages.append(page.extract_text())
        length += len(pages[-1])
        if length > MOST_CHARACTERS:
            raise too_long(path)
    empty = [str(number) for number, page in enumerate(pages, 1) if not page.strip()]
    if len(empty) == len(pages):
        raise _no_text(path)
    if empty:
        log.warning("Note: %s has pages without text, perhaps scans: %s.", path, ", ".join(empty))
    return "\n".join(pages)
