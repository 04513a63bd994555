import hashlib
import json
import re

import pytest
from samples import real, write_files, zipped

import avgraph

NAMES = ["Red Oak", "Grey Alder", "Zoë Elm-Ash", "Tall Fir", "Larch", "Rowan", "Hazel", "Birch"]


def handed_in(task):
    """The first writer names a classmate, in the file's name and all through the text."""
    folders = [f"{name}_{task}0{n}_assignsubmission_file" for n, name in enumerate(NAMES)]
    own = {f"{folders[0]}/with_alder.txt": real(0, task).replace(" the ", " Alder's ")}
    return own | {f"{folders[n]}/essay.txt": real(n, task) for n in range(1, len(NAMES))}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unreadable = {"Low Yew_309_assignsubmission_file/essay.docx": b"PK"}
    downloads = {"1.zip": handed_in(1), "2.zip": handed_in(2), "3.zip": handed_in(3) | unreadable}
    return write_files(tmp_path, {name: zipped(files) for name, files in downloads.items()})


def test_a_page_has_its_writers_finding_and_names_nobody_else(course, cli, look):
    words = "screen --known 1.zip --known 2.zip --questioned 3.zip --pages pages --json".split()
    options = ["--alias", "Tall Fir=Tall Pine", "--label", "Fir and Oak"]
    rows = {row["author"]: row for row in json.loads(cli(*words, *options).out)}
    assert {page.stem for page in course.glob("pages/*")} == rows.keys()
    surnames = {"Oak", "Alder", "Elm", "Fir", "Pine", "Yew", *NAMES[4:]}
    for writer, row in rows.items():
        page = (course / "pages" / f"{writer}.html").read_text()
        named = {name for name in surnames if re.search(rf"(?i)(?<![a-z]){name}(?![a-z])", page)}
        assert named == surnames & set(re.findall(r"\w+", " ".join([writer, *row["found_as"]])))
        assert "It cannot show who wrote the text" in page
        assert "reference texts" not in page
    assert "There is no finding" in (course / "pages/Low Yew.html").read_text()

    shown = look(course / "pages/Red Oak.html").inner_text("body")
    ratio = 10 ** abs(rows["Red Oak"]["log10_lr"])
    own_file = hashlib.sha256(next(iter(handed_in(3).values())).encode()).hexdigest()
    wanted = [f"{ratio:.1f} times", own_file, "with_[name].txt", "The verbal scale", "its bound"]
    assert [part for part in wanted if part not in shown] == []


def test_any_name_gets_a_page_of_its_own_within_the_folder(tmp_path):
    names = ["../up", "CON", "a/b", "A?B", "x", "y"]
    known = {name: [real(n, 1)] for n, name in enumerate(names)}
    new = {name: real(n) for n, name in enumerate(names)}
    avgraph.screen(known, new, pages=tmp_path / "pages")
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.html")}
    assert written == {f"pages/{name}.html" for name in ("up", "_CON", "A B", "a b_", "x", "y")}


def test_no_page_replaces_a_file_of_the_users(course, cli):
    write_files(course, {"pages/Tall Fir.html": "<p>My notes"})
    words = "screen --known 1.zip --questioned 3.zip --pages pages".split()
    assert "was kept" in cli(*words, status=1).err
    assert [page.read_text() for page in course.glob("pages/*")] == ["<p>My notes"]
