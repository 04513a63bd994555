"""The app's pages."""

import json
import re
from typing import Any

from flask import (
    Blueprint,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from avgraph import __version__
from avgraph.app import forms, uploads
from avgraph.app.cases import PAGE, READ, Case, Desk
from avgraph.app.downloads import downloads
from avgraph.app.examples import write_example
from avgraph.app.questions import QUESTIONS, Question
from avgraph.lang.names import NAMES

PATIENCE = 1.0  # seconds for which a request waits for a job, before it shows the progress
_PARTS_OF_A_PAGE = re.compile(
    r"(?s)<style>(?P<style>.*?)</style>.*?"
    r"<main[^>]*>(?P<finding>.*?)<!-- reasons -->(?P<reasons>.*)</main>"
)
_TROUBLES = {
    404: "There is nothing here. If this was a case, it has been closed, and its texts are gone.",
    413: f"That is too much at once. {uploads.LIMIT}",
}

views = Blueprint("views", __name__)


def _desk() -> Desk:
    return current_app.config["DESK"]


def _case(name: str) -> Case:
    return _desk().cases.get(name) or abort(404)


def _question(command: str) -> Question:
    return QUESTIONS.get(command) or abort(404)


def _to(view: str, case: Case) -> Response:
    return redirect(url_for(f"views.{view}", name=case.folder.name), 303)


@views.get("/")
def home() -> str:
    cases = list(_desk().cases.values())
    return render_template("home.html", questions=QUESTIONS, cases=cases, version=__version__)


@views.route("/ask/<command>", methods=["GET", "POST"])
def begin(command: str) -> Response | str:
    if request.method == "GET":
        return _form(_question(command), None)
    request.form  # noqa: B018 (one that is too large must not leave an empty case)
    return _submit(_desk().open(_question(command)))


@views.post("/example/<command>")
def example(command: str) -> Response:
    case = _desk().open(_question(command))
    case.story = write_example(command, case.folder)
    case.options["--label"] = "An example"
    _desk().read(case)
    return _to("show", case)


@views.get("/case/<name>")
def show(name: str) -> Response | str:
    """Show a case at whatever stage it is."""
    case = _case(name)
    if case.is_busy(PATIENCE):
        return render_template("progress.html", case=case)
    if not case.is_answered:
        return _form(case.question, case)
    page = (case.folder / PAGE).read_text(encoding="utf-8")
    parts = _PARTS_OF_A_PAGE.search(page)
    return render_template("answer.html", case=case, page=parts, downloads=downloads(case))


@views.route("/case/<name>/texts", methods=["GET", "POST"])
def texts(name: str) -> Response | str:
    case = _case(name)
    if request.method == "POST":
        return _submit(case)
    return _to("show", case) if case.is_busy() else _form(case.question, case)


def _form(question: Question, case: Case | None) -> str:
    languages = sorted(NAMES.items(), key=lambda language: language[1])
    return render_template(
        "form.html", question=question, case=case, languages=languages, uploads=uploads
    )


def _submit(case: Case) -> Response:
    """Nothing is judged until the user has seen how it was read."""
    with case.lock:
        if not case.is_busy():
            has_changed = forms.apply(case, request)
            if has_changed or not case.review or "ask" not in request.form or any(case.wants()):
                _desk().read(case)
            else:
                _desk().ask(case)
    return _to("show", case)


@views.get("/case/<name>/text/<int:number>")
def text(name: str, number: int) -> str:
    case = _case(name)
    slots = case.review.slots.values() if case.review else ()
    listed = {text.number: text for contents in slots for text in contents.texts}
    chosen = listed.get(number) or abort(404)
    parts = json.loads((case.folder / READ / f"{number}.json").read_bytes())
    return render_template("text.html", case=case, text=chosen, parts=parts)


@views.get("/case/<name>/progress")
def progress(name: str) -> dict[str, Any]:
    case = _case(name)
    is_busy = case.is_busy(PATIENCE / 2)
    return {"busy": is_busy} | (case.job.progress._asdict() if case.job else {})


@views.post("/case/<name>/stop")
def stop(name: str) -> Response:
    case = _case(name)
    if case.job:
        case.job.stop()
    return _to("show", case)


@views.post("/case/<name>/pages")
def pages(name: str) -> Response:
    case = _case(name)
    with case.lock:
        is_due = case.is_answered and "writers.zip" not in downloads(case)
        if is_due and case.question.command == "screen" and not case.is_busy():
            _desk().write_pages(case)
    return _to("show", case)


@views.get("/case/<name>/download/<file>")
def download(name: str, file: str) -> Response:
    case = _case(name)
    found = (case.is_answered and downloads(case).get(file)) or abort(404)
    return send_file(found.open(), as_attachment=True, download_name=file)


@views.post("/case/<name>/close")
def close(name: str) -> Response:
    case = _case(name)
    with case.lock:
        _desk().discard(case)
    return redirect(url_for("views.home", closed=1), 303)


@views.app_errorhandler(HTTPException)
def trouble(error: HTTPException) -> Response | tuple[str, int]:
    code = error.code or 500
    cause = _TROUBLES.get(code, "That did not work. Your open cases are still here.")
    return render_template("trouble.html", cause=cause), code
