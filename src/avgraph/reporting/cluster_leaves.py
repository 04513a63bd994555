"""What a tree's texts are called, and whose they are."""

import re
from itertools import takewhile
from pathlib import PurePath

import numpy as np

from avgraph.tasks.cluster import Clustering
from avgraph.text.reading import TEXT_SUFFIXES


def authors_of(found: Clustering) -> list[str | None]:
    """Return none at all if the corpus has but one, which may only be its folder's name."""
    authors = [found.request.authors.get(name) for name in found.names]
    return authors if len(set(authors)) > 1 else [None] * len(authors)


def leaf_names(found: Clustering) -> list[str]:
    """Leave out the folder or table that holds all the texts, and add each one's author."""
    paths = [re.split(r"(?<=[/\\])|(?<=, )", name) for name in found.names]
    levels = zip(*(path[:-1] for path in paths), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    names = ["".join(path[shared:]) for path in paths]
    return [
        name if not author or author in name else f"{author}, {name}"
        for name, author in zip(names, authors_of(found), strict=True)
    ]


def titles(found: Clustering) -> list[str]:
    return [
        name.rpartition(".")[0] if PurePath(name).suffix.lower() in TEXT_SUFFIXES else name
        for name in leaf_names(found)
    ]


def neighbours(found: Clustering) -> np.ndarray:
    """Return [texts, the others]: for each text, the nearest first."""
    is_itself = np.eye(len(found.names), dtype=bool)
    return np.where(is_itself, np.inf, found.distances).argsort(kind="stable")[:, :-1]


def strays(found: Clustering) -> tuple[list[tuple[str, str]], int]:
    """Return the texts whose nearest signed text is another author's, each with that text.

    Also return how many had a choice: those whose author has a second text.
    """
    authors = authors_of(found)
    names = titles(found)
    pairs = []
    able = 0
    for text, others in enumerate(neighbours(found)):
        if authors[text] and authors.count(authors[text]) > 1:
            able += 1
            nearest = next(other for other in others if authors[other])
            if authors[nearest] != authors[text]:
                pairs.append((names[text], names[nearest]))
    return pairs, able
