"""Give each writer one name in several corpora, as the platforms and the user's aliases say."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

from avgraph.base.errors import AvgraphError, listing
from avgraph.corpus.records import Corpus, Document, Unread
from avgraph.text.cleaning import clean_label
from avgraph.text.signatures import SHOWN, Signature, called, names_of

Aliases = Mapping[str, str]  # from a name as it was found to its writer
Entry = TypeVar("Entry", Document, Unread)


def matched(corpora: Sequence[Corpus], aliases: Aliases) -> list[Corpus]:
    """Set each text's `found` and `author`. The last corpus gets the notes."""
    entries = [entry for corpus in corpora for entry in corpus.entries()]
    names = names_of(filter(None, map(_signature, entries)))
    alike = _spelt_alike(names)
    chosen = _chosen(aliases, names)
    writers = {name: _followed(name, alike | chosen) for name in names.values()}

    def named(entry: Entry) -> Entry:
        if not (signature := _signature(entry)):
            return entry
        return replace(entry, author=writers[names[signature]], found=names[signature])

    *others, last = (
        replace(c, documents=list(map(named, c.documents)), unread=list(map(named, c.unread)))
        for c in corpora
    )
    notes = _namesakes(names, chosen)
    if joined := [f"{name} as {to}" for name, to in alike.items() if name not in chosen]:
        notes.append(f"By their names' letters, took {listing(joined)}. --alias corrects that.")
    return [*others, replace(last, notes=last.notes + notes)]


def _signature(entry: Document | Unread) -> Signature | None:
    name = entry.found or entry.author
    return entry.signature or (Signature(name) if name else None)


def _spelt_alike(names: Mapping[Signature, str]) -> dict[str, str]:
    """Join Canvas's leeann to a folder's Ann Lee, if nobody else has those letters."""
    platforms = defaultdict(set)
    bearers = defaultdict(set)
    for signature, name in names.items():
        platforms[name].add(signature.platform)
        for spelling in (name, *signature.other_names):
            words = re.findall(r"\w+", re.sub(r"[-'’]", "", spelling.casefold()))
            for turn in range(len(words)):
                bearers["".join(words[turn:] + words[:turn])].add(name)
    kin: dict[str, set[str]] = defaultdict(set)
    for some in bearers.values():
        for name in some:
            kin[name] |= some
    links = {}
    for name, some in kin.items():
        fullest = max(some, key=lambda one: ("" in platforms[one], " " in one, one))
        used = [platform for one in some for platform in platforms[one]]
        is_one_person = len(set(used)) == len(used) and all(kin[one] == some for one in some)
        if is_one_person and name != fullest:
            links[name] = fullest
    return links


def _chosen(aliases: Aliases, names: dict[Signature, str]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for typed, writer in aliases.items():
        if not (found := called(typed, names)):
            everyone = sorted(set(names.values()))
            near = listing(get_close_matches(typed, everyone) or everyone, SHOWN)
            raise AvgraphError(
                f"The alias for {typed} fits no name that was found, such as {near}."
            )
        if not (label := clean_label(writer, "An alias")):
            raise AvgraphError(f"The alias for {typed} names no writer. Write it FOUND=WRITER.")
        meant = called(label, names) - found
        chosen |= dict.fromkeys(found, meant.pop() if len(meant) == 1 else label)
    return chosen


def _followed(name: str, links: Mapping[str, str]) -> str:
    """A writer may be another alias's name as found. Names in a ring are all one person's."""
    passed = []
    while name not in passed:
        passed.append(name)
        name = links.get(name, name)
    return min(passed[passed.index(name) :])


def _namesakes(names: Mapping[Signature, str], chosen: Mapping[str, str]) -> list[str]:
    bearers = defaultdict(set)
    for signature, name in names.items():
        if name != signature.name and name == signature.numbered:
            bearers[signature.name, signature.platform, bool(signature.assignment)].add(name)
    notes = []
    for (name, platform, numbers_change), numbered in sorted(bearers.items()):
        if numbered.isdisjoint(chosen):
            cure = f" {platform}'s numbers change with the assignment, so join each one's with"
            notes.append(
                f"Several people are called {name}, so they are kept apart by their numbers: "
                f"{listing(sorted(numbered), 12)}."
                + f"{cure} --alias 'FOUND=WRITER'."
                * numbers_change
            )
    return notes
