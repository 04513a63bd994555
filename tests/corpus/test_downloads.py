"""The names are as Moodle's downloader.php and Canvas's content_zipper.rb build them."""

import io
import json
import re
import zipfile

import pytest
from samples import word_file, write, write_files, zipped

import avgraph
from avgraph.corpus.classes import Roll, read_roll
from avgraph.corpus.gathering import read_each
from avgraph.corpus.layouts import read_authored
from avgraph.corpus.matching import matched
from avgraph.corpus.records import texts_of_each_author
from avgraph.planning.digests import survey

NAMES = ["Red Oak", "Grey Alder", "Zoë Elm-Ash", "Tall Fir"]
RECEIPT = (
    "Name: {} ({})\r\nAssignment: Essay\r\nDate Submitted: Friday, 14 May 2021\r\n"
    "Current Grade: Needs Grading\r\n\r\nSubmission Field:\r\n{}\r\n\r\nComments:\r\n"
    "There are no student comments for this assignment.\r\n\r\nFiles:\r\n"
)
NOTHING_TYPED = "There is no student submission text data for this assignment."


def moodle(name, person, task, text):
    return {f"{name}_{task + 1}0{person}_assignsubmission_file/my_essay.txt": text}


def flat_moodle(name, person, task, text):
    return {f"{name}_{task + 1}0{person}_assignsubmission_file_essay.txt": text}


def typed_moodle(name, person, task, text):
    page = f'<html><head><meta charset="utf-8"></head><body><p>{text}</p></body></html>'
    return {f"{name}_{task + 1}0{person}_assignsubmission_onlinetext_/onlinetext.html": page}


def canvas(name, person, task, text):
    start = re.sub(r"\W", "", "".join(name.lower().split()[::-1])) + "_LATE" * (person == task)
    if (person, task) == (1, 0):
        page = f"<html><body><h1>Essay: {name}</h1><div><p>{text}</p></div></body></html>"
        return {f"{start}_50{person}_text.html": page}
    return {f"{start}_50{person}_9{task}0{person}_draft_2_1.txt": text}


def blackboard(name, person, task, text, word="attempt"):
    start = f"Essay_{task}_s_{person}_{word}_2021-05-14-16-10-0{task}"
    if person == 1:
        return {f"{start}.txt": RECEIPT.format(name, f"s_{person}", f"<p>{text}</p>")}
    receipt = RECEIPT.format(name, f"s_{person}", NOTHING_TYPED)
    return {f"{start}.txt": receipt, f"{start}_essay.txt": text}


def dutch_blackboard(*arguments):
    return blackboard(*arguments, word="poging")


def plain(name, person, task, text):
    return {f"{name}/{task}.txt": text}


def download(form, task, names=NAMES, text=lambda person, task: f"Text {task} of {person}."):
    files = {}
    for person, name in enumerate(names):
        files |= form(name, person, task, text(person, task))
    return files


def course(folder, form, names=NAMES, **options):
    files = {f"{task}.zip": zipped(download(form, task, names, **options)) for task in range(3)}
    write_files(folder, files)
    return [folder / "0.zip", folder / "1.zip"], [folder / "2.zip"]


def texts(*paths):
    (corpus,) = matched([read_each(paths, signed=True)], {})
    return sorted(
        sorted(text.text for text in own) for own in texts_of_each_author(corpus.documents).values()
    )


EXPECTED = [[f"Text {task} of {person}." for task in range(3)] for person in range(4)]
FORMS = [moodle, flat_moodle, typed_moodle, canvas, blackboard, dutch_blackboard, plain]


@pytest.mark.parametrize("form", FORMS)
def test_downloads_read_alike_however_they_are_kept(tmp_path, form):
    known, new = course(tmp_path / "zips", form)
    assert texts(*known, *new) == texts(tmp_path / "zips") == EXPECTED
    for task in range(3):
        write_files(tmp_path / "merged", download(form, task))
        write_files(tmp_path / "apart" / f"Essay {task}", download(form, task))
    assert texts(tmp_path / "merged") == texts(*(tmp_path / "apart").iterdir()) == EXPECTED
    again = {f"all/{path.name}": path.read_bytes() for path in (*known, *new)}
    assert texts(write_files(tmp_path, {"all.zip": zipped(again)}) / "all.zip") == EXPECTED
    if form is not plain:
        assert texts(tmp_path / "apart") == EXPECTED


@pytest.mark.parametrize("form", [moodle, canvas, blackboard])
def test_a_class_gets_the_ratios_of_plain_folders(tmp_path, cli, model, form):
    names = [f"Tree {letter}" for letter in "ABCDEF"]

    def essay(person, task):
        return write(100 + person, task, 15).replace("\n", " ")

    known, new = course(tmp_path, form, names, text=essay)
    arguments = "--known", known[0], "--known", known[1], "--questioned", *new
    rows = json.loads(cli("screen", *arguments, "--model", model, "--json").out)
    earlier = {name: [essay(person, 0), essay(person, 1)] for person, name in enumerate(names)}
    later = {name: essay(person, 2) for person, name in enumerate(names)}
    expected = avgraph.screen(earlier, later, model=model).rows
    assert [row["log10_lr"] for row in rows] == [row.verdict.log10_lr for row in expected]
    assert len({row["log10_lr"] for row in rows}) > 1
    assert {len(row["known_files"]) for row in rows} == {2}


TWINS = ["Red Oak", "Red Oak", "Grey Alder", "Tall Fir"]


@pytest.mark.parametrize("form", [canvas, blackboard])
def test_namesakes_stay_apart_by_their_ids(tmp_path, form):
    known, new = course(tmp_path, form, TWINS)
    assert texts(*known, *new) == EXPECTED


def test_moodles_namesakes_wait_for_an_alias(tmp_path):
    known, new = course(tmp_path, moodle, TWINS)
    write_files(tmp_path, {"0.zip": zipped(download(moodle, 0, TWINS[:1]))})  # one did not submit
    roll = read_roll(known, new)
    assert [m.writer for m in roll.matches if m.is_matched] == ["Grey Alder", "Tall Fir"]
    assert "Red Oak_100, Red Oak_200, Red Oak_201, Red Oak_300, Red Oak_301" in roll.notes[-1]
    aliases = {"Red Oak_100": "Red Oak_200", "Red Oak_200_assignsubmission_file": "A", "300": "A"}
    first = Roll.of(roll.known, roll.new, aliases).matches[0]
    assert (first.writer, first.found) == ("A", ["Red Oak_100", "Red Oak_200", "Red Oak_300"])
    assert first.new == [str(new[0] / "Red Oak_300_assignsubmission_file/my_essay.txt")]


def test_a_new_name_keeps_its_canvas_number(tmp_path):
    known, _ = course(tmp_path / "a", canvas)
    _, new = course(tmp_path / "b", canvas, ["Red Yew", *NAMES[1:]])
    assert texts(*known, *new) == EXPECTED


@pytest.mark.parametrize("form", [moodle, canvas, blackboard])
def test_a_download_matches_folders_that_have_the_same_letters(tmp_path, form):
    roll = read_roll(course(tmp_path / "a", plain)[0], course(tmp_path / "b", form)[1])
    assert [match.writer for match in roll.matches if match.is_matched] == sorted(NAMES)


def test_a_class_may_change_platforms(tmp_path):
    for task, form in enumerate([moodle, blackboard, canvas]):
        write_files(tmp_path, {f"{task}.zip": zipped(download(form, task))})
    assert texts(*tmp_path.iterdir()) == EXPECTED


def test_letters_that_two_people_share_match_neither(tmp_path):
    known, _ = course(tmp_path / "a", plain, ["Red Oak", "Oak Red"])
    roll = read_roll(known, course(tmp_path / "b", canvas, ["Red Oak"])[1])
    assert not any(match.is_matched for match in roll.matches)


def test_the_last_attempt_counts_and_a_receipt_alone_is_no_essay(tmp_path):
    files = download(blackboard, 0)
    files["Essay_0_s_0_attempt_2021-05-13-09-00-00_essay.txt"] = "A draft."
    del files["Essay_0_s_2_attempt_2021-05-14-16-10-00_essay.txt"]
    corpus = read_authored(write_files(tmp_path, files))
    assert [text.text for text in corpus.documents] == [EXPECTED[n][0] for n in (0, 1, 3)]
    assert "of an earlier attempt" in " ".join(corpus.notes)
    assert [(file.author, "only a receipt" in file.cause) for file in corpus.unread] == [
        ("s_2", True)
    ]


def test_what_students_hand_in_costs_no_one_else(tmp_path):
    handed_in = {"a.docx": word_file("Word."), "b.pdf": "x", "c.csv": "x,y", "d.pages": "x"}
    handed_in["e.zip"] = zipped({"essay.txt": "Zipped.", "figure.png": "x"})
    files = {
        f"{name[0]}_1{name[0].encode()[0]}_assignsubmission_file/{name}": content
        for name, content in handed_in.items()
    }
    write_files(
        tmp_path, {"a.zip": zipped(files | {"__MACOSX/a_1_assignsubmission_file/a.txt": "x"})}
    )
    corpus = read_authored(tmp_path / "a.zip")
    assert [(text.author, text.text) for text in corpus.documents] == [
        ("a", "Word."),
        ("e", "Zipped."),
    ]
    assert [file.author for file in corpus.unread] == ["b", "c", "d"]


def test_the_teachers_own_file_is_nobodys(tmp_path):
    write_files(tmp_path / "Essay", download(canvas, 0) | {"rubric.txt": "Marks."})
    assert texts(tmp_path) == texts(tmp_path / "Essay") == [own[:1] for own in EXPECTED]


@pytest.mark.parametrize(
    "name",
    [
        "{author}_185{n}_1_title.txt",
        "{author}/essay_202{n}_1{n}_a.txt",
        "{author}/scan_2021051{n}_16100{n}_a.txt",
        "{author}/my_notes_saved_2021-05-14-16-10-0{n}.txt",
        "{author}/Mr {author}_{n}1_assignsubmission_file/a.txt",
    ],
)
def test_other_names_with_numbers_keep_their_authors(tmp_path, name):
    write_files(
        tmp_path, {name.format(author=a, n=n): "Words." for a in ("ash", "elm") for n in (1, 2)}
    )
    assert [text.author for text in read_authored(tmp_path).documents] == ["ash"] * 2 + ["elm"] * 2


def test_nobody_matched_is_an_error_that_an_alias_mends(tmp_path, cli, model, look):
    write_files(tmp_path, {"old/<b>Oak/1.txt": write(100), "old/Elm/1.txt": write(101)})
    write_files(tmp_path, {"new.zip": zipped(download(moodle, 0, NAMES[:2], write))})
    old, new = tmp_path / "old", tmp_path / "new.zip"
    command = "screen", "--known", old, "--questioned", new, "--model", model
    refused = cli(*command, status=1)
    assert "Only in the new texts: Grey Alder, Red Oak." in refused.err
    assert not refused.out
    with pytest.raises(avgraph.AvgraphError, match="nobody was compared"):
        avgraph.screen(old, new, model=model)
    for alias, cause in {"Red Oka=Elm": "such as Red Oak", "Red Oak": "FOUND=WRITER"}.items():
        assert cause in cli(*command, "--alias", alias, status=1).err
    printed = cli(*command, "--alias", "Red Oak=<b>Oak", "--html", tmp_path / "class.html").out
    for account in (printed, look(tmp_path / "class.html").inner_text("body")):
        words = " ".join(account.split())
        assert "1 of 3 writers. Joined: <b>Oak (found as <b>Oak and Red Oak)" in words
        assert "Only in the earlier texts: Elm. Only in the new texts: Grey Alder." in words


def test_a_folder_of_all_downloads_serves_as_the_earlier_ones(tmp_path):
    _, new = course(tmp_path, moodle)
    assert {(len(m.known), len(m.new)) for m in read_roll([tmp_path], new).matches} == {(2, 1)}


def test_a_download_is_one_writers_only_with_a_speaker(tmp_path, cli, model):
    known, new = course(tmp_path, moodle, text=write)
    command = "verify", *known, *new, "--model", model, "--json"
    assert "4 writers: Grey Alder, " in cli(*command, status=1).err
    expected = avgraph.Verifier.load(model).verify([write(0, 0), write(0, 1)], write(0, 2))
    assert json.loads(cli(*command, "--speaker", "Red Oak").out)["log10_lr"] == expected.log10_lr


def test_repeated_references_add_up(tmp_path, cli, model):
    names = [f"Tree {letter}" for letter in "ABCDEF"]
    paths, _ = course(
        tmp_path, canvas, names, text=lambda person, task: write(200 + person, task, 15)
    )
    write_files(tmp_path, {"a.txt": write(0), "b.txt": write(0, 1)})
    command = "verify", tmp_path / "a.txt", tmp_path / "b.txt", "--model", model, "--json"
    assert "6 usable texts" in cli(*command, "--reference", paths[0], status=1).err
    answer = json.loads(cli(*command, "--reference", paths[0], "--reference", paths[1]).out)
    expected = avgraph.Verifier.load(model).verify(write(0), write(0, 1), reference=paths)
    assert answer["log10_lr"] == expected.log10_lr


def test_repeated_candidates_add_up(tmp_path, cli):
    paths, _ = course(tmp_path, moodle, text=lambda person, task: write(person, task, 15))
    write_files(tmp_path, {"a.txt": write(2, 2)})
    options = "--candidates", paths[0], "--candidates", paths[1], "--alias", "Tall Fir=Fir"
    (answer,) = json.loads(cli("attribute", *options, tmp_path / "a.txt", "--json").out)
    names = [*NAMES[:3], "Fir"]
    known = {name: [write(n, 0, 15), write(n, 1, 15)] for n, name in enumerate(names)}
    expected = avgraph.Candidates(known).attribute(write(2, 2)).ranking
    ranking = {row["author"]: row["probability"] for row in answer["ranking"]}
    assert ranking == pytest.approx(dict(expected))


@pytest.mark.parametrize("name", ["0.zip", "general/2021-05-14.json"])
def test_the_workflow_notices_a_changed_archive_or_chat(tmp_path, name):
    digests = set()
    for text in ("One.", "Two."):
        folder = write_files(tmp_path / text, {name: zipped({"a/1.txt": text, "b/1.txt": ""})})
        digests.add(survey("corpus", str(folder), str(tmp_path / "out")).digest)
    assert len(digests) == 2


def test_a_members_name_is_read_as_its_maker_wrote_it(tmp_path):
    data = zipped({"ZoXX/a.txt": "Mac.", "Elm\\a.txt": "Windows.", "../../Fir/a.txt": "Up."})
    write_files(tmp_path, {"a.zip": data.replace(b"ZoXX", "Zoë".encode())})
    assert avgraph.read_corpus(tmp_path / "a.zip") == {
        "Elm": ["Windows."],
        "Fir": ["Up."],
        "Zoë": ["Mac."],
    }


def packed(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


ESSAYS = {"a/1.txt": "One.", "b/1.txt": "Two."}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: packed(ESSAYS | {"c/1.txt": " " * 21_000_000}), "limit of 100 times"),
        (lambda: packed({"in.zip": packed(ESSAYS | {"c/1.txt": " " * 21_000_000})}), "100 times"),
        (lambda: packed(ESSAYS)[:-30], "damaged"),
        (lambda: packed(ESSAYS, zipfile.ZIP_STORED).replace(b"Two.", b"Too."), "1.txt is damaged"),
        (lambda: packed(ESSAYS, zipfile.ZIP_BZIP2), "packed in a rare way"),
        (lambda: re.sub(rb"(?s)(PK\x01\x02....)\0", b"\\1\x01", packed(ESSAYS)), "password"),
        (lambda: packed({"E1/known01.txt": "a", "E1/unknown.txt": "b"}), "Unpack it"),
        (lambda: packed({"é.txt": "a"}).replace("é".encode(), b"\xc3x"), "damaged"),
        (lambda: packed({"a/" * 3000 + "a.html": "a"}), "over 1,000 characters"),
        (lambda: packed({}), "holds no texts"),
    ],
)
def test_a_bad_archive_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(avgraph.AvgraphError, match=cause):
        avgraph.read_corpus(write_files(tmp_path, {"a.zip": content()}) / "a.zip")


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MOST_MEMBERS", 5, "limit of 5 files"), ("MOST_GAINED_BYTES", 15_000, "over its size")],
)
def test_archives_within_one_share_its_limits(tmp_path, monkeypatch, limit, value, cause):
    monkeypatch.setattr(f"avgraph.text.files.{limit}", value)
    inner = packed(ESSAYS | {"a/1.txt": "One. " * 2000})
    assert avgraph.read_corpus(write_files(tmp_path, {"1.zip": inner}) / "1.zip")
    write_files(tmp_path, {"a.zip": packed({"1.zip": inner, "2.zip": inner})})
    with pytest.raises(avgraph.AvgraphError, match=cause):
        avgraph.read_corpus(tmp_path / "a.zip")
