"""Attribution's split: each author's texts go to training, validation and test."""

import random
from collections import Counter, defaultdict
from pathlib import Path

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.corpus import tables
from avgraph.corpus.records import Document
from avgraph.corpus.usable import Usable
from avgraph.papers.poster.duplicates import near_duplicates, related_groups
from avgraph.papers.poster.settings import TextSplitSettings


def split_texts(
    usable: Usable, documents: Path, settings: TextSplitSettings, seed: int, output: Path
) -> list[str]:
    """Write the split of each text. Return what the user should know."""
    texts = usable.main + usable.test
    if len({str(text.author) for text in usable.main}) < 2:
        raise AvgraphError(
            f"Attribution needs two authors or more. {' '.join(usable.notes)}".strip()
        )
    contents = tables.read_column(documents, "text")
    duplicates = near_duplicates([contents[text.doc_id] for text in texts])
    sources = [text.source and (str(text.author), text.source) for text in texts]
    groups = related_groups(sources, duplicates).tolist()
    generator = random.Random(seed)
    splits = ["train"] * len(texts)
    if settings.pool:  # text by text, as the studies that it is compared with do
        _hold_out(texts, list(range(len(texts))), splits, "test", settings.test, generator)
    elif usable.test:
        splits[len(usable.main) :] = ["test"] * len(usable.test)
    else:
        _hold_out(texts, groups, splits, "test", settings.test, generator)
    _hold_out(texts, groups, splits, "validation", settings.validation, generator)
    if set(splits) != {"train", "validation", "test"}:
        raise AvgraphError(
            "Too few texts to set some aside for validation and test. Attribution needs authors "
            "with three texts or more, from different sources. "
            "For fewer, use `avgraph attribute --candidates`."
        )
    tables.write_rows(output, tables.PARTS, zip((t.doc_id for t in texts), splits, strict=True))

    tested = splits.count("test")
    leaked = len({a for a, b in duplicates.tolist() if splits[a] == "test" != splits[b]})
    notes = [
        *usable.notes,
        f"{leaked:,} of {counted(tested, 'test text')} ({leaked / tested:.1%}) have a "
        "near-duplicate in training or validation (word 5-gram Jaccard of 0.5 or more).",
    ]
    trained = {
        str(text.author) for text, split in zip(texts, splits, strict=True) if split == "train"
    }
    if strangers := sorted({str(text.author) for text in texts} - trained):
        notes.append(
            f"No training texts for {counted(len(strangers), 'test author')}, whose texts count "
            f"as wrong: {listing(strangers, 20)}."
        )
    return notes


def _hold_out(
    texts: list[Document],
    groups: list[int],
    splits: list[str],
    name: str,
    share: float,
    generator: random.Random,
) -> None:
    """Move whole groups out of training, about `share` of each author's, but never the last."""
    members = defaultdict(list)
    for row, group in enumerate(groups):
        if splits[row] == "train":
            members[group].append(row)
    totals = Counter(str(texts[row].author) for rows in members.values() for row in rows)
    moved: Counter[str] = Counter()
    for rows in generator.sample(list(members.values()), len(members)):
        sizes = Counter(str(texts[row].author) for row in rows)
        if all(
            moved[author] + size < totals[author]
            and (not moved[author] or moved[author] + size / 2 <= share * totals[author])
            for author, size in sizes.items()
        ):
            moved += sizes
            for row in rows:
                splits[row] = name
