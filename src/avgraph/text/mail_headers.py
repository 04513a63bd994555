"""The lines that open a message, whether the sender's own or one that is quoted or forwarded.

Mail programs word them in their user's language, so they are mostly known by their shape.
"""

import re

from avgraph.text.lines import Line, joined, pattern
from avgraph.text.prose import HEADERS, QUOTED_MAIL, Cut

QUOTED = re.compile(r">|[A-Za-z]{1,12}> |\| ")
RULE = re.compile(r"[-_=*~]{2,}")
_FIELD = re.compile(r"\*{0,2}([^\W\d_][\w-]{0,30}(?: \w{1,12}){0,2})\*{0,2} {0,2}[:：](?!//)")
_SENDER = pattern(r"""
    from|von|de|de la|da|van|fra|från|frá|lähettäjä|saatja|od|nadawca|šalje|feladó|mittente|kimden|
    gönderen|expeditor(ul)?|nuo|dari|từ|от|от кого|отправитель|від|від кого|από|من|מאת|จาก|
    发件人|寄件者|差出人|送信元|보낸 ?사람""")
_KNOWN = pattern(rf"""
    {_SENDER.pattern}|to|cc|bcc|sent|sent by|date|subject|reply-to|importance|attachments|
    message-id|mime-version|content-[a-z-]+|received|return-path|in-reply-to|x-[\w-]+|
    an|gesendet|datum|betreff|à|envoyé|objet|para|enviado|enviado el|enviada|fecha|asunto|assunto|
    inviato|data|oggetto|aan|verzonden|onderwerp|do|komu|temat|předmět|címzett|tárgy|кому|тема|
    προς|θέμα""")
_OTHER_MESSAGE = pattern(r"""
    [-_=*]{2,80} ?(original|(start of |begin )?forwarded|reply|ursprüngliche|weitergeleitete|
    message d'origine|message transféré|mensaje (original|reenviado)|mensagem|messaggio|
    oorspronkelijk|doorgestuurd)
    ( (message|mail|email|appointment|nachricht|bericht|by|from|original\w?|encaminhada|
    inoltrato)\b|[ ]?[-_=*]{2})|begin forwarded message:|forwarded message:?$""")
_TITLED_RULE = re.compile(r"(?<![-_=])[-_=]{3,80}+ ?[^\W\d_].{3,60}?[-_=]{3,80}+ *+")
_WROTE = pattern(r"""
    \b(wrote|writes|said|écrit|escribió|escreveu|scritto|scris|napisał|pisze|napsal|napísal|írta|
    yazdı|написал|пишет|пише|έγραψε)(\(?[aа]\)?)? ?(:[ -]*|-{2,})$|写道[:：]$|
    \b(schrieb|schreef|geschreven|skrev|kirjoitti)\b.{0,120}:$|^quoting .{1,120}:$""")
_OPENS_ATTRIBUTION = re.compile(
    r"[- ]*(On|Am|Le|El|Em|Op|Il|At|In (message|article)|W dniu|Dne|Dnia|Den) "
)
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_NAMED_ADDRESS = re.compile(r"[<\[(] ?[^\s@<]{1,80}@\S{3,160} ?[>\])]")
_DATE_AND_SENDER = re.compile(r"\d{4}[-/]\d\d?[-/]\d.{1,120}<\S+@\S+>:?")  # as Gmail once wrote
_YEAR = r"(?<!\d)(19|20)\d\d(?!\d)"
_DATE = re.compile(rf"{_YEAR}|\d[/.]\d\d?[/.]\d\d")
_TIME = re.compile(r"(?<![\d.])\d\d?[:.h][0-5]\d(?!\d|\.\d{4})")
_STAMP = pattern(r"""
    [\w>]@\w|\d:\d\d\b|\d/\d\d?/\d\d|\d{4}-\d\d-\d\d|\b(mon|tue|wed|thu|fri|sat|sun),""")
_REPEATED = pattern(r"received|x-|arc-|dkim-|delivered-to|authentication-results|cc")
LONGEST_ATTRIBUTION = 300  # characters
MOST_UNKNOWN = 8  # fields in a language that is not listed here


def is_stamped(text: str) -> bool:
    """Tell whether it has an address, a date and a time, as a message's opening does."""
    return bool(_ADDRESS.search(text) and _DATE.search(text) and _TIME.search(text))


def without_headers(lines: list[Line]) -> tuple[list[Cut], list[Line]]:
    """Cut the headers above the message, and an earlier message that runs on to the end."""
    first = past_headers(lines, 0)
    cuts = [Cut(0, lines[first - 1].end, HEADERS)] if first else []
    attributions: set[Line] = set()
    for place in range(first, len(lines)):
        line, start = lines[place], None
        if not line.text or QUOTED.match(line.text):
            continue
        if _OTHER_MESSAGE.match(line.text) or past_headers(lines, place) > place:
            start = lines[_with_heading(lines, place, first)].start
        elif (column := _run_on_headers(lines, place)) is not None:
            start = line.end - len(line.text) + column
        elif attribution := _attribution(lines, place, first):
            if _precedes_quotes(lines, place):  # the reply may go on below, or between them
                cuts.append(Cut(attribution[0].start, line.end, QUOTED_MAIL))
                attributions.update(attribution)
            else:
                start = attribution[0].start
        if start is not None:
            cuts.append(Cut(start, lines[-1].end, QUOTED_MAIL))
            lines = [line for line in lines if line.start < start]
            break
    return cuts, [line for line in lines[first:] if line not in attributions]


def past_headers(lines: list[Line], place: int) -> int:
    """Return the line after the block of header fields that starts here, if one does."""
    if not _may_open_headers(lines, place):
        return place
    fields: dict[str, str] = {}
    end = place
    is_spaced = not any(line.text for line in lines[place + 1 : place + 2])  # as from HTML
    for at in range(place, min(place + 200, len(lines))):
        line = lines[at]
        found = _FIELD.match(line.text)
        name = found[1].lower() if found else ""
        if name in fields and not _REPEATED.match(name):  # the next message's, or a dialogue's turn
            break
        if len(fields) == MOST_UNKNOWN and not any(map(_KNOWN.fullmatch, fields)):
            break
        if _KNOWN.fullmatch(name) or (name and _is_field(line, adjoins=at <= end + is_spaced)):
            fields[name] = line.text
            end = at + 1
        elif at == end and line.text and line.indent:  # a folded field
            end = at + 1
        elif at > end + 1 or not fields:
            break
    return end if _are_headers(fields) else place


def _may_open_headers(lines: list[Line], place: int) -> bool:
    """A quick test, which spares a glossary or a play the slow one at every line."""
    if not (first := _FIELD.match(lines[place].text)):
        return False
    near = lines[place : place + 2 * MOST_UNKNOWN]
    return bool(_KNOWN.fullmatch(first[1])) or any("@" in line.text for line in near)


def _is_field(line: Line, adjoins: bool) -> bool:
    """A line such as "Note: ..." may also open the message below the fields."""
    is_short = len(line.text) < 120 and not line.text.endswith(":")
    has_stamp = _ADDRESS.search(line.text) or _DATE.search(line.text)
    return bool((adjoins and is_short) or (has_stamp and (adjoins or is_short)))


def _are_headers(fields: dict[str, str]) -> bool:
    known = {name for name in fields if _KNOWN.fullmatch(name)}
    first, values = next(iter(fields), ""), list(fields.values())
    if first in known and (len(known) > 2 or (len(known) > 1 and known & {"subject", "sent"})):
        return True
    if len(fields) < 3:
        return False
    text = " ".join(values)
    if _SENDER.fullmatch(first):
        return bool(_DATE.search(text) or _ADDRESS.search(text))
    if any(_SENDER.fullmatch(name) and _ADDRESS.search(fields[name]) for name in fields):
        return bool(_DATE.search(text))
    # In another language, the sender comes first, or else both parties have addresses.
    addressed = [bool(_ADDRESS.search(value)) for value in values]
    return is_stamped(text) and (addressed[0] or sum(addressed) > 1)


def _run_on_headers(lines: list[Line], place: int) -> int | None:
    """Return where in a line Yahoo's rule begins, with all the fields run on after it."""
    text = lines[place].text
    if ":" not in text:
        return None
    rule = _TITLED_RULE.search(text)
    field = _FIELD.match(text, rule.end() if rule else 0)
    if not field or not (rule or _SENDER.fullmatch(field[1])):
        return None
    fields = f"{text[field.start() :]} {joined(lines[place + 1 : place + 4])}"
    if not is_stamped(fields if rule else text):
        return None
    return rule.start() if rule else 0


def _with_heading(lines: list[Line], place: int, first: int) -> int:
    """Take along a rule, or the sender's name and the date, which Notes puts above the fields."""
    above = [at for at in range(place - 1, max(place - 7, first - 1), -1) if lines[at].text]
    for at in above:
        text = lines[at].text
        dated = re.search(r"\d:\d\d", text) and len(text) < 120
        named = at + 1 == place and re.match(r"\d+/\d+/\d+", lines[place].text) and len(text) < 60
        ruled = RULE.fullmatch(text) or _TITLED_RULE.fullmatch(text)
        if not (dated or named or ruled or text.startswith("Please respond to")):
            break
        place = at
    return place


def _precedes_quotes(lines: list[Line], place: int) -> bool:
    following = next((line.text for line in lines[place + 1 : place + 5] if line.text), "")
    return bool(QUOTED.match(following))


def _attribution(lines: list[Line], place: int, first: int) -> list[Line]:
    """Return the lines of an "On DATE, NAME wrote:" that ends here, in any language."""
    last = lines[place].text.removesuffix("...")
    if len(last) > LONGEST_ATTRIBUTION or not last.endswith((":", "：", "-", ">", "wrote")):
        return []
    own = lines[_attribution_start(lines, place, first) : place + 1]
    text = joined(own)
    is_dashed = text.startswith("--") and text.endswith("--")
    is_quoting = _precedes_quotes(lines, place)
    if _WROTE.search(last) and (is_dashed or is_quoting or _STAMP.search(text)):
        return own
    if last.endswith("wrote"):
        return own if _OPENS_ATTRIBUTION.match(text) and _TIME.search(text) else []
    if _DATE_AND_SENDER.fullmatch(text):
        return own
    if last.endswith(">"):
        return []
    if is_quoting and _DATE.search(text) and (_TIME.search(text) or _ADDRESS.search(text)):
        return own
    return own if is_stamped(text) and (is_dashed or _NAMED_ADDRESS.search(text)) else []


def _attribution_start(lines: list[Line], place: int, first: int) -> int:
    """Return the line on which a wrapped attribution begins."""
    for at in range(place, max(place - 3, first - 1), -1):
        if not lines[at].text or QUOTED.match(lines[at].text):
            break
        opens = _OPENS_ATTRIBUTION.match(lines[at].text)
        if opens and _STAMP.search(joined(lines[at : place + 1])):
            return at
        if _DATE.search(lines[at].text) and _TIME.search(lines[at].text):
            return at
    return place
