"""The app in Chromium. Every screen passes `screens.check`."""

import csv
import zipfile

import pytest
import screens
from samples import real, write, write_files, zipped

from avgraph.app.questions import QUESTIONS

NAMES = ["Red Oak", "Grey Alder", "Zoë Elm-Ash", "Tall Fir"]
DROP = """(slot, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    slot.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture
def page(browser, server):
    """It loads nothing from elsewhere, and no script fails."""
    page = browser.new_page()
    page.set_default_timeout(90_000)
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(server.address)
    yield page
    page.close()
    ours = (f"http://127.0.0.1:{server.port}/", "data:")
    assert [url for url in requests if not url.startswith(ours)] == []
    assert errors == []


def press(page, button, then):
    """Press a button, and wait through any progress for a page with that text."""
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()
    page.get_by_text(then).first.wait_for()
    page.wait_for_load_state()


def tab_to(page, name):
    for _ in range(60):
        page.keyboard.press("Tab")
        label = "(e => e.ariaLabel || e.innerText)(document.activeElement)"
        if page.evaluate(label).startswith(name):
            return
    raise AssertionError(f"The keyboard does not reach {name}")


def download(page, link, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def test_a_verification_from_a_folder_and_a_dropped_file(page, server, tmp_path):
    screens.check(page)
    page.get_by_role("link", name="Did this person write this text?").click()
    reply = f"> Is the biopsy back?\n> Tell nobody.\n\n{write(0, 1)}"
    write_files(tmp_path, {"mine/a.txt": write(0), "mine/&amp;b.txt": reply, "mine/c.docx": "Torn"})
    page.locator("#known [webkitdirectory]").set_input_files(tmp_path / "mine")
    page.locator("#questioned").evaluate(DROP, ["q.txt", "Too short to tell."])
    assert page.locator(".chosen span").all_inner_texts() == ["mine (3 files)", "q.txt"]
    screens.check(page)
    press(page, "Read the texts", "Nothing has been judged yet")
    assert "Not read: mine/c.docx" in page.inner_text("#known")
    assert "8 of quoted" in page.inner_text("#known")
    screens.check(page)

    with page.expect_popup() as opened:
        page.get_by_role("link", name="mine/&amp;b.txt").click()
    assert "biopsy" in opened.value.inner_text(".omitted")
    screens.check(opened.value)

    press(page, "Compare the texts", "What would help")
    assert "Give longer texts" in page.inner_text("main")
    screens.check(page)
    assert "Give longer texts" in download(page, "This page", tmp_path).read_text()
    case = page.url
    press(page, "Close the case", "The case is closed")
    page.goto(case)
    assert "its texts are gone" in page.inner_text("main")
    screens.check(page)


def test_a_case_by_keyboard_alone(page):
    tab_to(page, "Did this person")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for number in range(2):
        tab_to(page, "Or paste a text")
        page.keyboard.press("Enter")
        tab_to(page, "Paste a text")
        page.keyboard.insert_text(write(0, number))
    for button, then in (("Read the texts", "Nothing has been"), ("Compare", "The verbal scale")):
        tab_to(page, button)
        page.keyboard.press("Enter")
        page.get_by_text(then).first.wait_for()
    tab_to(page, "The record")


@pytest.mark.slow
def test_a_class_from_its_zips_with_one_name_corrected(page, tmp_path):
    for task, names in enumerate([NAMES, NAMES, ["Red Yew", *NAMES[1:]]], start=1):
        folders = (f"{name}_{task}0{n}_assignsubmission_file" for n, name in enumerate(names))
        files = {f"{folder}/essay.txt": real(n, task) for n, folder in enumerate(folders)}
        write_files(tmp_path, {f"{task}.zip": zipped(files)})
    page.get_by_role("link", name="Did my students").click()
    page.locator("#earlier [multiple]").set_input_files([tmp_path / "1.zip", tmp_path / "2.zip"])
    page.locator("#new [multiple]").set_input_files(tmp_path / "3.zip")
    press(page, "Read the texts", "2 names not matched")
    screens.check(page)
    page.get_by_label("Red Yew counts as").fill("Red Oak")
    press(page, "Apply changes", "4 writers")
    assert "not matched" not in page.inner_text("main")
    press(page, "Screen the class", "Matched by name: 4 of 4")
    with download(page, "The table", tmp_path).open(encoding="utf-8") as table:
        assert {row["author"] for row in csv.DictReader(table)} == set(NAMES)
    press(page, "Make a page for each writer", "A page for each writer ZIP")
    pages = zipfile.ZipFile(download(page, "A page for each writer", tmp_path))
    assert set(pages.namelist()) == {f"{name}.html" for name in NAMES}


@pytest.mark.slow
def test_progress_is_shown_and_can_be_stopped(page, server):
    waiting = server.begin_long_work()
    page.goto(f"http://127.0.0.1:{server.port}{waiting.path}?{server.key}")
    page.locator("#count", has_text="of 300").wait_for()
    screens.check(page)
    press(page, "Stop", "The work was stopped")
    screens.check(page)
    press(page, "Close the case", "The case is closed")


@pytest.mark.slow
@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_an_example_reaches_its_answer(page, question):
    card = page.locator(".cards li", has_text=question.title)
    card.get_by_role("button", name="Try an example").click()
    page.get_by_text("Nothing has been judged yet").wait_for()
    assert "Not read" not in page.inner_text("main")
    screens.check(page)
    press(page, question.button, "What this does not show")
    screens.check(page)
