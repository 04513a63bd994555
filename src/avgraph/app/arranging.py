"""Lay out what was dropped into a slot, so that each of its entries is a corpus to the commands."""

from contextlib import suppress
from pathlib import Path

from avgraph.app.questions import Slot
from avgraph.app.review import WRITERS
from avgraph.app.uploads import file_under, unused
from avgraph.base.errors import AvgraphError
from avgraph.corpus.folders import read_folder
from avgraph.corpus.records import in_memory
from avgraph.corpus.table_files import is_table
from avgraph.text.files import entries, is_archive

LOOSE = "files"


def arrange(slot: Slot) -> None:
    """Where a folder leaves it open who wrote what, this guesses, and the user may correct it."""
    home = Path(slot.name)
    if slot.holds not in ("corpus", "writers") or not home.is_dir():
        return
    flat = [folder for folder in entries(home) if _is_flat(folder)]
    loose = [f for f in entries(home) if f.is_file() and not is_archive(f) and not is_table(f)]
    pile = unused(home / LOOSE) if slot.holds == "writers" else home / LOOSE
    for file in loose:
        pile.mkdir(exist_ok=True)
        file.rename(unused(pile / file.name))
    if slot.holds == "writers":
        for folder in flat:
            _give_writers(folder, is_one_of_several=len(flat) > 1, by_file=slot.is_one_each)
        if loose:
            _give_writers(pile, is_one_of_several=False, by_file=True)


def _is_flat(folder: Path) -> bool:
    return folder.is_dir() and all(entry.is_file() for entry in entries(folder))


def _give_writers(folder: Path, is_one_of_several: bool, by_file: bool) -> None:
    files = entries(folder)
    prefixes = {}  # of files that are named WRITER_TITLE
    with suppress(AvgraphError, OSError):
        texts = read_folder(folder, in_memory, tolerant=True).documents
        # Downloads, chats, mailboxes and tables name their own writers.
        if any(text.signature or text.source for text in texts) or all(map(is_table, files)):
            return
        prefixes = {text.origin: text.author for text in texts if text.author}
    is_a_writers = is_one_of_several or not (by_file or len(set(prefixes.values())) > 1)
    for file in files:
        writer = folder.name if is_a_writers else prefixes.get(file.name) or file.stem
        file_under(writer, file, folder.parent / WRITERS)
