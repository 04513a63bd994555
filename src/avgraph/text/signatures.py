"""How a platform names a writer, and which of those names are one person's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.text.cleaning import clean_label

SHOWN = 30  # names in a message


class Signature(NamedTuple):
    name: str
    platform: str = ""
    number: str = ""  # the platform's own, which tells namesakes apart
    other_names: tuple[str, ...] = ()
    assignment: str = ""  # if the number holds only within one

    @property
    def numbered(self) -> str:
        return f"{self.name}_{self.number}" if self.number else self.name

    def answers_to(self, typed: str) -> bool:
        spellings = (self.name, self.numbered, self.number, *self.other_names)
        return _plain(typed) in map(_plain, filter(None, spellings))


def _plain(name: str) -> str:
    return (clean_label(name, "A name") or "").casefold()


def names_of(signatures: Iterable[Signature]) -> dict[Signature, str]:
    """Give each person one name. Namesakes keep their numbers, so they stay apart."""
    distinct = list(dict.fromkeys(signatures))
    # Whoever changes their name keeps their number.
    latest = {(s.platform, s.number): s for s in distinct if s.number and not s.assignment}
    current = {s: latest.get((s.platform, s.number), s) for s in distinct}
    shared = _shared_names(current.values())
    return {
        signature: now.numbered if (now.platform, now.name) in shared else now.name
        for signature, now in current.items()
    }


def _shared_names(signatures: Iterable[Signature]) -> set[tuple[str, str]]:
    numbers: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for signature in signatures:
        if signature.number:
            numbers[signature.platform, signature.assignment][signature.name].add(signature.number)
    shared = set()
    for (platform, assignment), by_name in numbers.items():
        counts = list(map(len, by_name.values()))
        # Where several assignments were unpacked into one folder, everyone has several numbers.
        usual = median_low(counts) if assignment and len(counts) > 2 else 1
        shared |= {(platform, name) for name, own in by_name.items() if len(own) > usual}
    return shared


def called(typed: str, names: dict[Signature, str]) -> set[str]:
    """Return those whom a user may mean. A name as it is shown goes before other spellings."""
    if (exact := clean_label(typed, "A name") or "") in names.values():
        return {exact}
    return {name for signature, name in names.items() if signature.answers_to(typed)}


def speaking(
    signatures: Iterable[Signature], speakers: Sequence[str], where: object
) -> Collection[Signature]:
    """Return the signatures of the named speakers, or else of the only one that there is."""
    names = names_of(signatures)
    everyone = sorted(set(names.values()))
    chosen = set() if speakers else set(everyone)
    for speaker in speakers:
        found = called(speaker, names)
        if not found:
            raise AvgraphError(
                f"{where} has no words of {speaker}, only of {listing(everyone, SHOWN)}. "
                "Give one of those as --speaker."
            )
        if len(found) > 1:
            raise AvgraphError(
                f"In {where}, {speaker} may be any of {listing(sorted(found), SHOWN)}. "
                "Give one of those as --speaker."
            )
        chosen |= found
    if not speakers and len(everyone) > 1:
        raise AvgraphError(
            f"{where} holds the words of {counted(len(everyone), 'writer')}: "
            f"{listing(everyone, SHOWN)}. Choose one with --speaker NAME."
        )
    return {signature for signature, name in names.items() if name in chosen}
