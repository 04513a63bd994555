"""`avgraph predict` and `avgraph evaluate`, in the forms that PAN uses."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.extras import require_whole
from avgraph.base.files import write_text
from avgraph.cli.options import ModelOption, ReferenceOption, model_folder, reference_texts
from avgraph.cli.terminal import note, protect, say, say_json

if TYPE_CHECKING:
    from avgraph.corpus.records import Case

OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="OUT_DIR")]


def predict(
    problems: Annotated[Path, typer.Option("--input", "-i", metavar="DIR", help="A PAN folder.")],
    output: OutputOption,
    model: ModelOption = None,
    reference: ReferenceOption = None,
) -> None:
    """Answer the problems of a PAN 2013-2023 folder, in OUT_DIR/answers.jsonl."""
    from avgraph.corpus.layouts import read_problems
    from avgraph.corpus.pan import find_pairs_file
    from avgraph.models.storage import model_kind

    folder = model_folder(model)
    kind, answers = model_kind(folder, "verifier", "siamese"), output / "answers.jsonl"
    if reference and kind == "siamese":
        raise AvgraphError("--reference needs avgraph's own verifier, not the paper's network.")
    corpus = read_problems(problems)
    protect(filter(None, [find_pairs_file(problems), reference]), answers)
    output.mkdir(parents=True, exist_ok=True)
    note(corpus.notes)
    ids = [problem.id for problem in corpus.problems]
    cases = [problem.case() for problem in corpus.problems]
    if kind == "siamese":
        require_whole("torch", "The paper's network")
        from scipy.special import expit

        from avgraph.papers.siamese.model import SiameseModel

        values = expit(SiameseModel.load(folder).logits(cases)).tolist()
    else:
        values = _verify_all(folder, ids, cases, reference)
    lines = (
        json.dumps({"id": i, "value": value}) + "\n" for i, value in zip(ids, values, strict=True)
    )
    write_text(answers, "".join(lines))
    say(f"Wrote {counted(len(ids), 'answer')} to {answers}.")


def _verify_all(
    model: Path, ids: list[str], cases: list["Case"], reference: Path | None
) -> list[float]:
    from avgraph.api import Verifier
    from avgraph.tasks.verify import Judge

    others, notes = reference_texts(reference)
    case_texts = [text for known, questioned in cases for text in (*known, questioned)]
    verifier = Verifier.load(model)
    judge = Judge(verifier._model, others, case_texts)
    note([verifier.track_record, *notes, *judge.notes])
    verdicts = dict(zip(ids, judge.decide_all(cases), strict=True))
    for warning, count in Counter(w for v in verdicts.values() for w in v.warnings).most_common():
        names = listing((i for i, verdict in verdicts.items() if warning in verdict.warnings), 3)
        say(f"Warning for {counted(count, 'problem')} ({names}): {warning}", error=True)
    return [verdict.probability for verdict in verdicts.values()]


def evaluate(
    truth: Annotated[Path, typer.Option("--input", "-i", metavar="TRUTH_DIR")],
    answers: Annotated[Path, typer.Option("--answers", "-a", metavar="ANSWERS_DIR")],
    output: OutputOption,
) -> None:
    """Score answers.jsonl as PAN does, in OUT_DIR/out.json and evaluation.prototext."""
    from avgraph.benchmark import submission

    protect([truth, answers], output / "out.json", output / "evaluation.prototext")
    measures, unanswered = submission.evaluate(truth, answers)
    if unanswered:
        note(
            [f"No answer to {counted(len(unanswered), 'problem')}, so 0.5: {listing(unanswered)}."]
        )
    submission.write_evaluation(measures, output)
    say_json(measures)
