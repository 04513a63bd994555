import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import write, write_files, zipped

import avgraph
from avgraph.text.chats.whatsapp import whatsapp_chat
from avgraph.text.own_words import own_words

SENT = [("Red Oak", "see you at 5: ok?"), ("Elm", "No."), ("Red Oak", "why not\nit's <3 miles")]
OAKS = "see you at 5: ok?\n\nwhy not\nit's <3 miles"


def kept(path, speaker="Red Oak"):
    return own_words(avgraph.read_text(path, speaker=speaker)).kept()


def whatsapp(sent, stamp="5/14/21, 4:10 PM - "):
    return "".join(f"{stamp}{name}: {text}\n" for name, text in sent)


@pytest.mark.parametrize(
    "stamp",
    [
        "5/14/21, 4:10\u202fPM - ",
        "14/05/2021, 16:10 - ",
        "14/05/2021 16:10 - ",
        "14.05.21, 4:10 nachm. - ",
        "14.05.21 um 16:10 - ",
        "14/5/2021, 4:10\xa0p.\xa0m. - ",
        "14/05/2021 à 16:10 - ",
        "14/05/2021 4:10 da tarde - ",
        "14-05-2021 16:10 - ",
        "2021-05-14, 4:10 p.m. - ",
        "2021-05-14 16 h 10 - ",
        "14.5.2021 klo 16.10 - ",
        "14. 5. 2021 16:10 – ",
        "14.05.21 г., 16:10 ч. - ",
        "2021. 5. 14. 오후 4:10 - ",
        "2021/5/14 下午4:10 - ",
        "16:10, 14/05/2021 - ",
        "١٤\u200f/٥\u200f/٢٠٢١، ٤:١٠ م - ",
        "May 14, 2014, 4:10 PM - ",
        "4:10pm, 14 May - ",
        "5/14/14, 4:10:05 PM: ",
        "[5/14/21, 4:10:05\u202fPM] ",
        "\u200e[14.05.21, 16:10:05] ~\u202f",
        "[2021/5/14 下午4:10:05] ",
        "[4:10 pm, 14/05/2021] ",
        "[14/05, 16:10] ",
        "[2021-05-14 16:10:05] ",
    ],
)
def test_whatsapps_spellings_read_alike(tmp_path, stamp):
    system = f'{stamp}Elm added you\n{stamp}Elm changed the subject to "Plans: May"\n'
    text = (system + whatsapp(SENT, stamp)).replace("\n", "\r\n")
    write_files(tmp_path, {"a.txt": text.encode("utf-8-sig")})
    assert kept(tmp_path / "a.txt") == OAKS
    with pytest.raises(avgraph.AvgraphError, match=r"2 writers: Elm, Red Oak\. .* --speaker"):
        avgraph.read_text(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("written", "own"),
    [
        ("<Media omitted>", ""),
        ("<Без медиафайлов>", ""),
        ("<Medien ausgeschlossen>\nlook", "look"),
        ("IMG-20210514-WA0001.jpg (archivo adjunto)\nlook", "look"),
        ("look \u200e<attached: 00000012-PHOTO-2021-05-14.jpg>", "look"),
        ("look \u200eBild weggelassen", "look"),
        ("plan.pdf • \u200e3 pages \u200edocument omitted", ""),
        ("look <This message was edited>", "look"),
        ("look \u200e<Ce message a été modifié>", "look"),
        ("\u200eOak created this group", ""),
        ("Diese Nachricht wurde gelöscht.", ""),
        ("null", ""),
        ("location: https://maps.google.com/?q=1.0,2.0", ""),
        ("POLL:\nWhen?\nOPTION: Now (1 vote)\nOPTION: Never (0 votes)", ""),
        ("he said\n[5/13, 9:00 AM] Elm: never\n[5/13, 9:01 AM] Elm: ever", "he said"),
        ("I think this message was deleted", "I think this message was deleted"),
        ("use <b> or <i>", "use <b> or <i>"),
        ("it is on example.org (I think)", "it is on example.org (I think)"),
        ("hi @\u2068Elm\u2069", "hi @Elm"),
    ],
)
def test_the_apps_own_words_are_nobodys(tmp_path, written, own):
    sent = [("Red Oak", "one"), ("Red Oak", written), ("Red Oak", "two")]
    write_files(tmp_path, {"a.txt": whatsapp(sent, "[14/05/2021, 16:10:05] ")})
    assert kept(tmp_path / "a.txt", None).split() == ["one", *own.split(), "two"]


@pytest.mark.parametrize(
    "text",
    [
        "14/05/2021, 16:10 - Rain.\n15/05/2021, 09:00 - Bought: milk\n16/05/2021, 09:00 - Sun",
        f"{write(0)}\n\n{whatsapp(SENT)}\n{write(0, 1)}",
        "Oak: Who is there?\nElm: Nobody.\nOak: At 4:10 - really?",
        "1.1 10.30 - Results: none\n1.2 11.30 - Method: some\n",
    ],
)
def test_other_texts_are_no_chats(tmp_path, text):
    write_files(tmp_path, {"a.txt": text})
    assert avgraph.read_text(tmp_path / "a.txt") == text.strip()
    with pytest.raises(avgraph.AvgraphError, match="--speaker is for chats"):
        kept(tmp_path / "a.txt")


@given(st.lists(st.text("ab :\n-5/[]", min_size=1).map(lambda text: f"x{text}x"), min_size=3))
def test_any_message_comes_back_whole(texts):
    chat = whatsapp_chat(whatsapp(("Oak", text) for text in texts))
    assert [message.text for message in chat.messages] == texts


def telegram(sent):
    entries = [
        {
            "type": "message",
            "date": "2021-05-14T16:10:05",
            "from": name,
            "from_id": name,
            "text": text,
        }
        for name, text in sent
    ]
    first = entries[0]
    first["text"] = [first["text"][:4], {"type": "bold", "text": first["text"][4:]}]
    return [
        {"type": "service", "actor": "Red Oak", "action": "pin_message", "text": ""},
        *entries,
        first | {"forwarded_from": "Elm", "text": "Others' words."},
        first | {"text": [{"type": "blockquote", "text": "Others' words."}]},
        first | {"photo": "photos/1.jpg", "text": ""},
    ]


def telegram_page(sent):
    def message(name, body):
        heading = f'<div class="from_name">\n{name} \n  </div>' if name else ""
        date = '<div class="pull_right date details" title="14.05.2021 16:10:05">16:10</div>'
        kind = "message default clearfix" + " joined" * (not name)
        return f'<div class="{kind}">\n<div class="body">{date}{heading}{body}</div></div>'

    def text(words):
        words = words.replace("<", "&lt;").replace("\n", "<br>").replace("you", "<em>you</em>")
        return f'<div class="text">\n{words}\n     </div>'

    forward = (
        f'<div class="forwarded body"><div class="from_name">Elm</div>{text("Not his.")}</div>'
    )
    reply = '<div class="reply_to details">In reply to this message</div>'
    body = "".join(message(name, reply + text(words)) for name, words in sent) + message(
        "", forward
    )
    service = '<div class="message service"><div class="body details">14 May 2021</div></div>'
    return f'<html><body><div class="history">\n{service}{body}</div></body></html>'


def slack(sent):
    users = [
        {"id": "U1", "name": "roak", "profile": {"real_name": "Red Oak", "display_name": "oak"}},
        {"id": "U2", "name": "elm", "real_name": "Elm"},
    ]
    entries = [
        {"type": "message", "user": "U2" if name == "Elm" else "U1", "ts": "1621008605.1"}
        | {"text": text.replace("<", "&lt;")}
        for name, text in sent
    ]
    first = entries[0]
    others = [
        first | {"subtype": "channel_join", "text": "<@U1> has joined the channel"},
        first | {"subtype": "message_changed"},
        first | {"bot_id": "B1"},
        first | {"text": "&gt; Others' words.\n```print(1)```"},
    ]
    return {
        "users.json": json.dumps(users),
        "channels.json": "[]",
        "general/2021-05-14.json": json.dumps([first, *others]),
        "general/2021-05-15.json": json.dumps(entries[1:]),
    }


EXPORTS = {
    "android": {
        "Chat with Elm.txt": whatsapp([*SENT, ("Elm", "a b.txt (file attached)")]),
        "a b.txt": "Not his.",
    },
    "telegram": {
        "result.json": json.dumps({"messages": telegram(SENT)}),
        "files/a.txt": "Not his.",
    },
    "account": {"result.json": json.dumps({"chats": {"list": [{"messages": telegram(SENT)}]}})},
    "pages": {"messages.html": telegram_page(SENT[:2]), "messages2.html": telegram_page(SENT[2:])},
    "slack": slack(SENT),
}


@pytest.mark.parametrize("app", EXPORTS)
def test_exports_read_alike_as_a_text_and_as_a_corpus(tmp_path, app):
    write_files(tmp_path / "export", EXPORTS[app])
    write_files(tmp_path, {"shelf/export.zip": zipped(EXPORTS[app])})
    assert kept(tmp_path / "export") == kept(tmp_path / "shelf/export.zip") == OAKS
    for path in ("export", "shelf", "shelf/export.zip"):
        corpus = avgraph.read_corpus(tmp_path / path)
        own = {name: [own_words(text).kept() for text in corpus[name]] for name in corpus}
        assert own == {"Red Oak": [OAKS], "Elm": ["No."]}


def test_slacks_names_and_markup(tmp_path):
    day = "general/2021-05-16.json"
    text = "<@U2> see <#C1|plans> &amp; <https://example.org|this>, <!here>"
    entry = {"type": "message", "user": "U1", "ts": "1621208605.1", "text": text}
    write_files(tmp_path, slack(SENT) | {day: json.dumps([entry])})
    for name in ("Red Oak", "ROAK", "oak", "U1"):
        assert kept(tmp_path / day, name) == "@Elm see #plans & this, @here"
    with pytest.raises(avgraph.AvgraphError, match="no words of Fir, only of Elm, Red Oak"):
        kept(tmp_path / "general", "Fir")


def test_telegrams_namesakes_stay_apart(tmp_path):
    entries = [{"from": "Elm", "from_id": f"user{n}", "text": f"I am {n}."} for n in (1, 2)]
    write_files(tmp_path, {"a.json": json.dumps({"messages": entries})})
    assert avgraph.read_corpus(tmp_path / "a.json") == {"Elm_1": ["I am 1."], "Elm_2": ["I am 2."]}
    with pytest.raises(avgraph.AvgraphError, match="any of Elm_1, Elm_2"):
        kept(tmp_path / "a.json", "Elm")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"messages": [{"from": "Elm", "te', "damaged"),
        ('{"messages": [1]}', "not read"),
        ('{"messages": [{}, {}, {}, {}, {}]}', "limit"),
    ],
)
def test_other_json_gets_its_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr("avgraph.text.chats.exports.MOST_JSON_VALUES", 10)
    with pytest.raises(avgraph.AvgraphError, match=cause):
        avgraph.read_text(write_files(tmp_path, {"a.json": content}) / "a.json")


def messages(author, number):
    return write(author, number).replace(". ", ".\n").split("\n")


def test_messages_count_as_when_pasted_together(tmp_path, cli, model):
    ours, theirs = messages(100, 0), messages(100, 1)
    verifier = avgraph.Verifier.load(model)
    pasted = verifier.verify("\n\n".join(ours), "\n\n".join(theirs))
    assert pasted.log10_lr
    assert verifier.verify(ours, theirs) == pasted
    for side, texts in {"known": ours, "new": theirs}.items():
        write_files(tmp_path / side / "a", {f"{n}.txt": text for n, text in enumerate(texts)})
    chat = whatsapp([*(("Oak", text) for text in ours), *(("+1 555", text) for text in theirs)])
    write_files(tmp_path, {"chat.txt": chat})
    known, new, chat = (tmp_path / name for name in ("known", "new", "chat.txt"))
    for case in (
        [known, new, "--html", tmp_path / "case.html"],
        [chat, new, "--speaker", "Oak"],
        [chat, chat, "--speaker", "Oak", "--speaker", "+1555"],
    ):
        answer = json.loads(cli("verify", *case, "--model", model, "--json").out)
        assert (answer["log10_lr"], answer["codes"]) == (pasted.log10_lr, pasted.codes)
    (row,) = avgraph.screen(known, new, model=model).rows
    assert row.verdict.log10_lr == pasted.log10_lr


@pytest.mark.parametrize("command", [["text"], ["graph", "--json"], ["segment", "--json"]])
def test_a_command_reads_one_speaker(tmp_path, cli, command):
    ours = messages(100, 0)[:12]
    chat = whatsapp([*(("Oak", text) for text in ours), ("Elm", "No.")])
    write_files(tmp_path, {"chat.txt": chat, "pasted.txt": "\n\n".join(ours)})
    assert "Elm, Oak" in cli(*command, tmp_path / "chat.txt", status=1).err
    spoken = cli(*command, tmp_path / "chat.txt", "--speaker", "Oak")
    assert spoken.out == cli(*command, tmp_path / "pasted.txt").out


def test_attribute_takes_a_chat_on_either_side(tmp_path, cli):
    def chat(number):
        return whatsapp((f"Tree {n}", text) for n in range(3) for text in messages(n, number))

    write_files(tmp_path, {"old.txt": chat(0), "new.txt": chat(1)})
    command = "attribute", "--candidates", tmp_path / "old.txt", tmp_path / "new.txt", "--json"
    (answer,) = json.loads(cli(*command, "--speaker", "Tree 1").out)
    assert answer["file"] == str(tmp_path / "new.txt")
    assert answer["ranking"][0]["author"] == "Tree 1"


def test_one_messages_signature_cuts_no_other(tmp_path):
    sent = [("Red Oak", "Yes.\n-- \nOak, Head of Trees"), ("Red Oak", "And more."), ("Elm", "No.")]
    assert kept(write_files(tmp_path, {"a.txt": whatsapp(sent)}) / "a.txt") == "Yes.\n\nAnd more."


def test_a_corpus_keeps_several_texts_of_each_writers_messages(tmp_path):
    ours = messages(100, 0)
    write_files(tmp_path / "files", {f"Oak/{n}.txt": text for n, text in enumerate(ours)})
    write_files(tmp_path, {"chat.txt": whatsapp(("Oak", text) for text in ours)})
    for path in ("files", "chat.txt"):
        (texts,) = avgraph.read_corpus(tmp_path / path).values()
        assert len(texts) > 1
        assert "\n\n".join(texts) == "\n\n".join(ours)


def test_a_folder_of_short_letters_is_one_questioned_text(tmp_path, cli, model):
    letters = [" ".join(messages(100, number))[:600] for number in (1, 2, 3)]
    write_files(tmp_path, {f"new/{n}.txt": text for n, text in enumerate(letters)})
    write_files(tmp_path, {"a.txt": write(100)})
    printed = cli("verify", tmp_path / "a.txt", tmp_path / "new", "--model", model, "--json")
    pasted = avgraph.Verifier.load(model).verify(write(100), "\n\n".join(letters))
    assert json.loads(printed.out)["log10_lr"] == pytest.approx(pasted.log10_lr)
    assert "3 short texts count together" in printed.err


def test_a_folder_of_essays_is_no_questioned_text(tmp_path, cli):
    write_files(tmp_path, {"a.txt": write(0), "new/1.txt": write(1), "new/2.txt": write(2)})
    assert "one text is needed" in cli("verify", tmp_path / "a.txt", tmp_path / "new", status=1).err
