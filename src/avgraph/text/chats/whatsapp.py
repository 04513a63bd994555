"""WhatsApp's text: a stamp, a sender and a message, in the spelling of the phone's locale."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from avgraph.text.chats.chat import QUOTED, WHATSAPP, Chat, Message, body_of
from avgraph.text.cleaning import clean_label
from avgraph.text.prose import Block
from avgraph.text.signatures import Signature

_APPS_MARK = "\u200e"  # an iPhone puts it before the app's own words
_OTHER_MARKS = re.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]")

# Dates are never parsed, so the order of day and month does not matter.
_MONTH = r"[^\W\d]{3,10}\.?"
_DATE = rf"""(?: \d{{1,4}} (?:[./年月-]\ ?\d{{1,4}}){{2}} | (?(bracket) \d\d?[./-]\d\d? | (?!) )
    | \d\d?\.?[ -](?:de\ )?{_MONTH} (?:[ -](?:de\ )?\d{{2,4}})?
    | {_MONTH}\ \d\d? (?:,\ \d{{4}})? )"""
_TIME = r"\d\d?(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?"
_FILLER = r"[^\d\n:\[\]]"  # such as ", ", " klo " or " p. m."
_STAMP = re.compile(
    rf"""^{_APPS_MARK}* (?P<bracket>\[)?
    (?: (?P<day>{_DATE}) {_FILLER}{{1,14}} {_TIME}
      | (?:[^\W\d]{{2}}\ ?)? {_TIME} {_FILLER}{{1,14}}? (?P<late_day>{_DATE}) )
    {_FILLER}{{0,16}}? (?(bracket) \]\ ? | (?:\s[-–]\s|:\s) )""",
    re.MULTILINE | re.VERBOSE,
)
_SENDER = re.compile(r"([^\n:：]{1,60})(?::\s|:$|：)")
_QUOTE = re.compile('["“”„«»]')
_FILE = r"[^<>\n]{1,200}\.(?i:jpe?g|png|webp|gif|mp[34]|m4a|opus|vcf|pdf|docx?|xlsx?|pptx?|txt|odt)"
_ATTACHMENT = re.compile(
    rf"<[^<>:\n]{{1,30}}: ([^<>\n]{{1,200}}\.\w+)>|\A({_FILE})(?: \([^()\n]{{1,30}}\)$| • [^<\n]*)",
    re.MULTILINE,
)
# Such as <Media omitted> or <This message was edited>, in any language.
_LABEL = re.compile(r"(?:\A|(?<=\s))<(?=[^\W\d])(?![a-z]+>)[^<>\n/=@]{2,70}>\s*\Z|\A<[^\W\d].*>\n")
# What stands in place of a message. On Android, nothing but its words tells it from one.
_STAND_IN = re.compile(
    r"""null | (image|video|audio|sticker|GIF|document|contact\ card|video\ note)\ omitted
    | Messages\ (and\ calls|to\ this\ (chat|group))\ are\ .*end-to-end.*
    | Missed\ (group\ )?(voice|video)\ call | live\ location\ shared | Waiting\ for\ this\ message
    | [^\n:]{1,30}:\ https://maps\.google\.com/\?q=\S+
    | \w+:\n.+ (\n\w+:\ .*\ \(\d+\ \w+\))+  # a poll
    | This\ message\ was\ deleted | You\ deleted\ this\ message
    | Diese\ Nachricht\ wurde\ gelöscht | Du\ hast\ diese\ Nachricht\ gelöscht
    | Se\ eliminó\ este\ mensaje | Este\ mensaje\ fue\ eliminado | Eliminaste\ este\ mensaje
    | Ce\ message\ a\ été\ supprimé | Vous\ avez\ supprimé\ ce\ message
    | (Es[st]a\ )?mensagem\ (foi\ )?apagada | Você\ apagou\ es[st]a\ mensagem
    | Questo\ messaggio\ è\ stato\ eliminato | Hai\ eliminato\ questo\ messaggio
    | Dit\ bericht\ is\ verwijderd | (U|Je)\ he(eft|bt)\ dit\ bericht\ verwijderd
    | (Это|Данное)\ сообщение\ (было\ )?удалено | Вы\ удалили\ (это|данное)\ сообщение
    | Bu\ mesaj\ silindi | このメッセージは削除されました | تم\ حذف\ هذه\ الرسالة""",
    re.VERBOSE | re.IGNORECASE,
)


def whatsapp_chat(text: str) -> Chat | None:
    """Return None for any other text, such as a diary, or an essay that quotes a few messages."""
    if not _STAMP.search(text := _OTHER_MARKS.sub("", text)):
        return None
    stamps = list(_STAMP.finditer(text))
    if not _is_pasted(stamps[0]):
        stamps = [stamp for stamp in stamps if not _is_pasted(stamp)]
    ends = [stamp.start() for stamp in stamps[1:]] + [len(text)]
    sent = [
        (stamp, sender, rest)
        for stamp, end in zip(stamps, ends, strict=True)
        for sender, rest in _signed(text[stamp.end() : end])
    ]
    counts = Counter(sender for _, sender, _ in sent)
    has_senders = 2 * len(sent) >= len(stamps) or max(counts.values(), default=0) >= 5
    if not has_senders or not _fill(stamps, text):
        return None
    messages = (
        Message(sender, stamp["day"] or stamp["late_day"], _own(rest, bool(stamp["bracket"])))
        for stamp, sender, rest in sent
    )
    attachments = (
        "".join(names) for *_, rest in sent for names in _ATTACHMENT.findall(_unmarked(rest))
    )
    return Chat.of(WHATSAPP, messages, attachments)


def _is_pasted(stamp: re.Match[str]) -> bool:
    """The stamp of a message that was copied has no year, or has the time first."""
    return bool(stamp["bracket"]) and len(re.findall(r"\d+|[^\W\d]+", stamp["day"] or "")) < 3


def _fill(stamps: list[re.Match[str]], text: str) -> bool:
    """Tell whether stamped lines make up a text, which may have a title or a long last message."""
    last_line = text[stamps[-1].start() :].partition("\n")[0]
    span = stamps[-1].start() + len(last_line) - stamps[0].start()
    return 2 * span > len(text) or (stamps[0].start() == 0 and len(stamps) > 2)


def _signed(entry: str) -> Iterator[tuple[Signature, str]]:
    """Yield the sender and the rest. A system line has none, though a title in it has a colon."""
    found = _SENDER.match(entry.lstrip(_APPS_MARK))
    if found and len(_QUOTE.findall(found[1])) % 2 == 0 and (sender := _sender(found[1])):
        yield sender, found.string[found.end() :].strip()


@lru_cache(maxsize=4096)
def _sender(written: str) -> Signature | None:
    name = clean_label(_unmarked(written).removeprefix("~"), "A sender")  # ~ marks a stranger
    if name is None:
        return None
    phone = re.sub(r"[^\d+]", "", name) if name.startswith("+") else ""
    return Signature(name, WHATSAPP, other_names=(phone,))


def _own(message: str, from_iphone: bool) -> str:
    if from_iphone and not _ATTACHMENT.match(_unmarked(message)):
        message = re.sub(
            rf"(?s)\A{_APPS_MARK}.*|{_APPS_MARK}\S{{1,40}}( \S{{1,40}}){{1,4}}\Z", "", message
        )
    message = _LABEL.sub("", _ATTACHMENT.sub("", _unmarked(message))).strip()
    if _STAND_IN.fullmatch(message.removesuffix(".")):
        return ""
    pasted = _STAMP.search(message)
    start = pasted.start() if pasted else len(message)
    return body_of([Block(message[:start]), Block(message[start:], QUOTED)])


def _unmarked(text: str) -> str:
    return text.replace(_APPS_MARK, "")
