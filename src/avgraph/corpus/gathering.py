"""The paths that a user gives become a case's texts."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from avgraph.corpus.bundles import in_parts
from avgraph.corpus.layouts import read_layout, signed_only
from avgraph.corpus.matching import Aliases, matched
from avgraph.corpus.records import Corpus, texts_of_each_author

Location = str | PathLike[str]
NO_ALIASES: Aliases = MappingProxyType({})


def paths_of(given: Location | Iterable[Location]) -> list[Path]:
    """A path that is given twice counts once."""
    paths = [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))
    return list({os.path.realpath(path): path for path in paths}.values())


def read_each(paths: Sequence[Path], signed: bool, tolerant: bool = False) -> Corpus:
    """Add up corpora of any layouts. If `signed`, every text has an author."""
    whole = Corpus()
    for path in paths_of(paths):
        corpus = read_layout(path, with_truth=signed, tolerant=tolerant)
        folder = path if path.is_dir() else path.parent if len(paths) > 1 else None
        whole.add(signed_only(corpus, path) if signed else corpus, corpus.root or folder)
    return whole


def gather(
    paths: Sequence[Path],
    aliases: Aliases = NO_ALIASES,
    *,
    signed: bool = True,
    tolerant: bool = False,
) -> Corpus:
    """Read corpora as one, with one name for each writer, whose short messages are joined."""
    (corpus,) = matched([read_each(paths, signed, tolerant)], aliases)
    return bundled(corpus)


def bundled(corpus: Corpus) -> Corpus:
    texts = in_parts(corpus.documents)
    notes = corpus.notes + [file.note for file in corpus.unread]
    if len(texts) < len(corpus.documents):
        notes.append(
            f"Short messages count together, so {len(corpus.documents):,} texts became "
            f"{len(texts):,}."
        )
    return replace(corpus, documents=texts, notes=notes)


def log_notes(notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger(__name__).warning("Note: %s", note)


def read_corpus(*paths: Location, aliases: Aliases = NO_ALIASES) -> dict[str, list[str]]:
    """Return each writer's texts, from corpora in any of the layouts of docs/corpora.md.

    What was left out is logged.

    Args:
        paths: Folders, ZIP archives, tables, mailboxes or chats. They add up.
        aliases: For a name as it was found, the writer whose it is.

    Raises:
        AvgraphError: A path holds no texts with authors, or an alias fits no name.
    """
    corpus = gather(paths_of(paths), aliases)
    log_notes(corpus.notes)
    groups = texts_of_each_author(corpus.documents)
    return {author: [text.text for text in texts] for author, texts in groups.items()}
