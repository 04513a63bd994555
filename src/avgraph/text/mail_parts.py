"""What a mail holds beside its sender's new words, in the forms of the common mail programs."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from avgraph.text.lines import Line, joined, paragraphs_of, pattern
from avgraph.text.mail_headers import QUOTED, RULE, without_headers
from avgraph.text.prose import FOOTER, QUOTED_MAIL, SIGNATURE, Cut

_SENT_FROM = pattern(r"(sent (from|via|with|using) (my|\w+ ?mail|mail)|get outlook for)\b.{0,50}$")
_CLOSING = pattern(r"""
    ((best|kind|warm|warmest|with best|with kind) (regards|wishes)|regards|best|cheers|thanks|
    many thanks|thank you|(yours )?(sincerely|faithfully|truly)|all the best|respectfully
    )[,.!]?$""")
_CONTACT = pattern(r"\w@\w|https?:|www\.|\d{3}[ .)-]+\d{3}|\b(tel|phone|fax|ext|extension|room)\b")
_MAIL_WORDS = ("mail", "message", "communication", "transmission")
_ABOUT_MAIL = pattern(r"\b(e-?mail|message|communication|transmission|mailing list)")
_LEGAL = pattern(r"""
    (confidential|privileged)|(intended (solely |only )?(for|recipient)|addressee)|
    (received .{0,40}in error|by mistake)|(notify (the sender|us))|(prohibited|unauthori[sz]ed)|
    (unsubscribe|listinfo)|(viruses)|(you (are receiving|received) this|you are subscribed)""")
MOST_SIGNATURE_LINES, MOST_SIGNATURE_WORDS = 15, 80


def mail_cuts(lines: list[Line]) -> list[Cut]:
    cuts, rest = without_headers(lines)
    own = []
    for line in rest:
        if _SENT_FROM.match(line.text):
            cuts.append(Cut(line.start, line.end, SIGNATURE))
        elif QUOTED.match(line.text):
            cuts.append(Cut(line.start, line.end, QUOTED_MAIL))
        else:
            own.append(line)
    footers = set(_footers(own))
    cuts += [Cut(line.start, line.end, FOOTER) for line in footers]
    return cuts + list(_signature([line for line in own if line.text and line not in footers]))


def _footers(lines: list[Line]) -> Iterator[Line]:
    for paragraph in paragraphs_of(lines):
        text = joined(paragraph)
        if len(text) < 2000 and _is_about_mail(text):
            signs = {found.lastindex for found in _LEGAL.finditer(text)}
            of_a_list = "/listinfo" in text or "To unsubscribe" in text
            addressed = re.search(r"\bthis (e-?mail|message|communication|transmi)", text, re.I)
            if of_a_list or (len(signs) > 1 and addressed):
                # Without blank lines, the paragraph may begin with the sender's own words.
                yield from dropwhile(lambda line: not _opens_footer(line.text), paragraph)


def _is_about_mail(text: str) -> bool:
    # Looking for the bare words first is many times quicker than the pattern.
    return any(map(text.lower().__contains__, _MAIL_WORDS)) and bool(_ABOUT_MAIL.search(text))


def _opens_footer(text: str) -> bool:
    return bool(RULE.fullmatch(text) or _is_about_mail(text) or _LEGAL.search(text))


def _signature(lines: list[Line]) -> Iterator[Cut]:
    """Find a block at the end: below "--", or of short lines with an address below a closing."""
    for place in range(max(len(lines) - MOST_SIGNATURE_LINES, 1), len(lines) - 1):
        text, below = lines[place].text, lines[place + 1 :]
        if len(joined(below).split(maxsplit=MOST_SIGNATURE_WORDS)) > MOST_SIGNATURE_WORDS:
            continue
        terse = all(len(line.text.split()) <= 10 for line in below)
        signed = terse and len(below) > 1 and (_CONTACT.search(joined(below)) or len(below) > 2)
        if text == "--" or (signed and RULE.fullmatch(text)):
            below = lines[place:]
        elif not (signed and _CLOSING.match(text)):
            continue
        yield from (Cut(line.start, line.end, SIGNATURE) for line in below)
        return
