"""Mail as its programs write it, in their users' languages."""

import textwrap
from email.message import EmailMessage

import pytest
from samples import write, write_files

from avgraph.text.formats.mail import letters

OWN, MORE, OTHER = (textwrap.fill(write(author, sentences=12), 72) for author in range(3))
DESK = "Desk <desk@example.org>"
FIELDS = f"From: {DESK}\nSent: Monday, May 14, 2001 4:39 PM\nTo: Office\nSubject: Plans"
OPENINGS = [
    f"Fra: {DESK}\nSendt: 14. maj 2001 16:39\nTil: Kontor\nEmne: Planer",
    "Från: Desk\nSkickat: den 14 maj 2001 16:39\nTill: Kontor\nÄmne: Planer",
    f"Lähettäjä: {DESK}\nLähetetty: 14. toukokuuta 2001 16.39\nVastaanottaja: X\nAihe: Y",
    f"发件人：{DESK}\n发送时间：2001年5月14日 16:39\n收件人：Office\n主题：Plans",
    f"Sūtītājs: {DESK}\nNosūtīts: 2001. gada 14. maijs 16:39\nKam: Birojs\nTēma: Plāni",
    f"De\u00a0: {DESK}\nEnvoyé\u00a0: lundi 14 mai 2001\nÀ\u00a0: Bureau\nObjet\u00a0: Projets",
    f"*From:* {DESK}\n*Sent:* Monday, May 14, 2001\n*To:* Office\n*Subject:* Plans",
    "Le 14 mai 2001 à 16:39, Bureau a écrit\u00a0:",
    "Le lun. 14 mai 2001 à 16:39, Bureau <desk@example.org> a écrit\u202f:",
    f"Den mån 14 maj 2001 kl 16:39 skrev {DESK}:",
    f"pon., 14 maj 2001 o 16:39 {DESK} napisał(a):",
    f"Vào Th 2, 14 thg 5, 2001 vào lúc 16:39 {DESK} đã viết:",
    f"2001年5月14日(月) 16:39 {DESK}:",
    f"2001-05-14 16:39 GMT+02:00 {DESK}:",
    f"2001/5/14 {DESK}",
    f"2001/5/14 {DESK}:",
    f"---- On Mon, 14 May 2001 16:39:00 +0200 {DESK} wrote ----",
    f"--- On Mon, 5/14/01, {DESK} wrote:",
    "---- Desk wrote ----",
    f"On Mon, May 14, 2001 at 4:39 PM, {DESK} wrote",
    f"On May 14, 2001, at 4:39 PM, {DESK} wrote...",
    f"14.05.2001, 16:39, {DESK}:",
    f"Quoting {DESK}:",
    f"----- Message transmis ----- De : {DESK}À : Bureau Envoyé : 14 mai 2001 à 16:39Objet : X",
    f"-------- Original message --------From: {DESK} Date: 5/14/01 4:39 PM To: Office Subject: X",
    "----- Forwarded by Desk/Records on 05/14/2001 04:39 PM -----",
    "------- Start of forwarded message -------",
    f"----- Forwarded message from {DESK} -----",
    f"--- Treść przekazanej wiadomości ---\nTemat: \tPlany\nData: \t14.05.2001\nNadawca: \t{DESK}",
    f"-------- Videresendt melding --------\nEmne: X\nDato: 14.05.2001 16:39\nFra: {DESK}\nTil: Y",
]


def mail(body, subtype="plain", headers="From: office@example.org", charset="utf-8"):
    head = f"{headers}\nContent-Type: text/{subtype}; charset={charset}\n\n".encode()
    return head + (body if isinstance(body, bytes) else body.encode())


def as_html(text):
    lines = text.replace("<", "&lt;").split("\n")
    return "".join(f"<div>{line or '<br>'}</div>" for line in lines)


@pytest.mark.parametrize("opening", OPENINGS)
def test_an_earlier_message_goes_whatever_opens_it(words, opening):
    body = f"{OWN}\n\n{opening}\n\n{OTHER}"
    assert words("a.eml", mail(body)) == OWN.split()
    page = f"<p>{OWN}</p><p>{opening.replace('<', '&lt;').replace(chr(10), '<br>')}</p><p>{OTHER}"
    assert words("a.eml", mail(page, "html")) == OWN.split()
    assert words("a.eml", mail(as_html(body), "html")) == OWN.split()


@pytest.mark.parametrize("opening", [FIELDS, f"{'_' * 32}\n{FIELDS}", *OPENINGS[:2]])
def test_a_forward_without_a_word_of_its_own_has_none(words, opening):
    assert words("a.eml", mail(f"\n\n{opening}\n\n{OTHER}")) == []
    assert words("a.eml", mail(as_html(f"\n{opening}\n\n{OTHER}"), "html")) == []


@pytest.mark.parametrize(
    "line",
    [
        "Date: Monday, 14 May 2001\nTime: 16:39\nPlace: the mill",
        "Write to desk@example.org by 14 May 2001, as follows:",
        "Q: Why?\nA: Because.\nQ: When?\nA: In 2001.",
        "----- Part two -----",
    ],
)
def test_the_senders_own_lists_and_rules_stay(words, line):
    assert words("a.eml", mail(body := f"{OWN}\n\n{line}\n\n{MORE}")) == body.split()


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_body_goes_on_after_a_picture_and_an_attachment_is_no_part_of_it(words, subtype):
    message = EmailMessage()
    message["From"] = DESK
    message.set_content(OWN, subtype)
    message.add_attachment(b"x", "image", "png", disposition="inline", filename="a.png")
    message.add_attachment(MORE, subtype, disposition="inline")
    message.add_attachment(OTHER, filename="notes.txt")
    assert words("a.eml", bytes(message)) == f"{OWN} {MORE}".split()


def test_a_plain_form_that_only_points_to_the_other_is_passed_over(words):
    message = EmailMessage()
    message.set_content("Your program cannot show this message.")
    message.add_alternative(f"<p>{OWN}</p>", "html")
    assert words("a.eml", bytes(message)) == OWN.split()


def test_a_blockquote_indents_a_mail_that_has_nothing_else(words):
    indented = f"Hello,<blockquote style='border:none'>{OWN}</blockquote>"
    assert words("a.eml", mail(indented, "html")) == f"Hello, {OWN}".split()
    answered = f"<blockquote>{OTHER}</blockquote>I think so too."
    assert words("a.eml", mail(answered, "html")) == "I think so too.".split()
    assert words("a.eml", mail(f"<blockquote type=cite>{OTHER}</blockquote>", "html")) == []


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "It’s “five” – no more."),
        ("iso-8859-8-i", "iso8859-8", "שלום"),
        ("windows-874", "cp874", "สวัสดี"),
        ("ks_c_5601-1987", "cp949", "똠방각하"),
        ("gb2312", "gbk", "朱镕基"),
        ("unknown-8bit", "utf-8", "It’s a café."),
        ("x-unknown", "utf-8", "It’s a café."),
        ("us-ascii", "utf-8", "It’s a café."),
        ("base64", "utf-8", "It’s a café."),
    ],
)
def test_a_charsets_label_means_what_it_does_to_mail_programs(read, label, codec, text):
    assert read("a.eml", mail(text.encode(codec), charset=label)) == text


def test_a_lists_senders_stay_apart_and_an_encoded_subject_keeps_its_thread(tmp_path):
    heads = [
        "From: Ash via Walks <walks@example.org>\nReply-To: Ash <ash@example.org>\nSubject: Café",
        "From: Elm via Walks <walks@example.org>\nSubject: =?utf-8?q?Re:_Caf=C3=A9?=",
        "From: ash at example.org (Ash)\nSubject: AW: =?iso-8859-1?b?Q2Fm6Q==?=",
    ]
    box = b"".join(b"From x 2001\n" + mail(f"{OWN}\n\n", headers=head) for head in heads)
    found = list(letters(write_files(tmp_path, {"a.mbox": box}) / "a.mbox"))
    assert [letter.sender for letter in found] == ["ash@example.org", "elm", "ash@example.org"]
    assert {letter.thread for letter in found} == {"café"}
