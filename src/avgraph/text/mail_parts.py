"""What a mail holds beside its sender's new words, in the forms of the common mail programs."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from avgraph.text.lines import Line, joined, paragraphs_of, pattern
from avgraph.text.prose import FOOTER, HEADERS, QUOTED_MAIL, SIGNATURE, Cut

_FIELD = pattern(r"""\*{0,2}(
    from|to|cc|bcc|sent|sent by|date|subject|reply-to|importance|attachments|message-id|
    mime-version|content-[a-z-]+|received|return-path|in-reply-to|x-[\w-]+|
    von|an|gesendet|datum|betreff|de|à|envoyé|objet|para|enviado|enviado el|enviada|fecha|asunto|
    assunto|da|inviato|data|oggetto|van|aan|verzonden|onderwerp|od|do|komu|temat|předmět|feladó|
    címzett|tárgy|от|кому|тема|από|προς|θέμα
    ) ?:""")
_OTHER_MESSAGE = pattern(r"""
    [-_=*]{2,80} ?(original|forwarded|reply|ursprüngliche|weitergeleitete|message d'origine|
    message transféré|mensaje (original|reenviado)|mensagem|messaggio|oorspronkelijk|doorgestuurd)
    ( (message|mail|appointment|nachricht|bericht|by|from|original\w?|encaminhada|inoltrato)\b|
    [ ]?[-_=*]{2})|begin forwarded message:|forwarded message:?$""")
_WROTE = pattern(r"""
    \b(wrote|writes|said|écrit|escribió|escreveu|scritto|napisał|napsal|írta|написал|έγραψε)
    (\(?[aа]\)?)? ?:( ?-*)$|\b(schrieb|schreef)\b.{0,120}:$|^quoting .{1,120}:$""")
_STAMP = pattern(r"""
    [\w>]@\w|\d:\d\d\b|\d/\d\d?/\d\d|\d{4}-\d\d-\d\d|\b(mon|tue|wed|thu|fri|sat|sun),""")
_OPENS_ATTRIBUTION = re.compile(r"(On|Am|Le|El|Em|Op|Il|At|In (message|article)|W dniu|Dne) ")
_QUOTED = re.compile(r">|[A-Za-z]{1,12}> |\| ")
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
_RULE = re.compile(r"[-_=*~]{2,}")
MOST_SIGNATURE_LINES, MOST_SIGNATURE_WORDS = 15, 80


def mail_cuts(lines: list[Line]) -> list[Cut]:
    cuts: list[Cut] = []
    own = []
    for line in _without_ends(lines, cuts):
        if _SENT_FROM.match(line.text):
            cuts.append(Cut(line.start, line.end, SIGNATURE))
        elif _QUOTED.match(line.text):
            cuts.append(Cut(line.start, line.end, QUOTED_MAIL))
        else:
            own.append(line)
    footers = set(_footers(own))
    cuts += [Cut(line.start, line.end, FOOTER) for line in footers]
    return cuts + list(_signature([line for line in own if line.text and line not in footers]))


def _without_ends(lines: list[Line], cuts: list[Cut]) -> list[Line]:
    """Cut the headers above the message, and an earlier message that runs on to the end."""
    first, attributions = _past_headers(lines, 0), set()
    cuts += [Cut(0, lines[first - 1].end, HEADERS)] if first else []
    for place in range(first, len(lines)):
        text, start = lines[place].text, None
        if not text or len(text) > 300 or _QUOTED.match(text):
            continue
        if _OTHER_MESSAGE.match(text) or _past_headers(lines, place) > place:
            start = _with_heading(lines, place, first)
        elif text.endswith((":", "-")) and _WROTE.search(text):
            top = _attribution_start(lines, place, first)
            following = next((x.text for x in lines[place + 1 : place + 5] if x.text), "")
            if _QUOTED.match(following):  # the reply may go on below, or between the quotes
                cuts.append(Cut(lines[top].start, lines[place].end, QUOTED_MAIL))
                attributions.update(lines[top : place + 1])
            elif _STAMP.search(joined(lines[top : place + 1])):
                start = top
        if start is not None:
            cuts.append(Cut(lines[start].start, lines[-1].end, QUOTED_MAIL))
            lines = lines[:start]
            break
    return [line for line in lines[first:] if line not in attributions]


def _past_headers(lines: list[Line], place: int) -> int:
    """Return the line after the block of header fields that starts here, if one does."""
    if not _FIELD.match(lines[place].text):
        return place
    fields, end = set(), place
    for at in range(place, min(place + 200, len(lines))):
        if found := _FIELD.match(lines[at].text):
            fields.add(found[1].lower())
            end = at + 1
        elif at == end and lines[at].text and lines[at].indent:  # a folded field
            end = at + 1
        elif at > end + 1:
            break
    return end if len(fields) > 2 or (fields & {"subject", "sent"} and len(fields) > 1) else place


def _with_heading(lines: list[Line], place: int, first: int) -> int:
    """Take along a rule, or the sender's name and the date, which Notes puts above the fields."""
    above = [at for at in range(place - 1, max(place - 7, first - 1), -1) if lines[at].text]
    for at in above:
        text = lines[at].text
        dated = _STAMP.search(text) and re.search(r"\d:\d\d", text) and len(text) < 120
        named = at + 1 == place and re.match(r"\d+/\d+/\d+", lines[place].text) and len(text) < 60
        if not (dated or named or _RULE.fullmatch(text) or text.startswith("Please respond to")):
            break
        place = at
    return place


def _attribution_start(lines: list[Line], place: int, first: int) -> int:
    """Return the line on which a wrapped "On DATE, NAME wrote:" begins."""
    for at in range(place, max(place - 3, first - 1), -1):
        if not lines[at].text:
            break
        if _OPENS_ATTRIBUTION.match(lines[at].text) and _STAMP.search(
            joined(lines[at : place + 1])
        ):
            return at
    return place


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
    return bool(_RULE.fullmatch(text) or _is_about_mail(text) or _LEGAL.search(text))


def _signature(lines: list[Line]) -> Iterator[Cut]:
    """Find a block at the end: below "--", or of short lines with an address below a closing."""
    for place in range(max(len(lines) - MOST_SIGNATURE_LINES, 1), len(lines) - 1):
        text, below = lines[place].text, lines[place + 1 :]
        if len(joined(below).split(maxsplit=MOST_SIGNATURE_WORDS)) > MOST_SIGNATURE_WORDS:
            continue
        terse = all(len(line.text.split()) <= 10 for line in below)
        signed = terse and len(below) > 1 and (_CONTACT.search(joined(below)) or len(below) > 2)
        if text == "--" or (signed and _RULE.fullmatch(text)):
            below = lines[place:]
        elif not (signed and _CLOSING.match(text)):
            continue
        yield from (Cut(line.start, line.end, SIGNATURE) for line in below)
        return
