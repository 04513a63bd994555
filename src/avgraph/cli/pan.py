"""`avgraph predict` and `avgraph evaluate`, in the forms that PAN uses."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.extras import require_whole
from avgraph.base.files import write_text
from avgraph.base.progress import track
from avgraph.base.shards import Shard, batches
from avgraph.cli import options
from avgraph.cli.terminal import note, protect, say, say_json

if TYPE_CHECKING:
    from avgraph.corpus.records import Problem
    from avgraph.tasks.panel import Panel

OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="OUT_DIR")]
Answers = Iterator[tuple[str, float]]
NETWORK_CHARACTERS = 8_000_000  # that the paper's network reads at once


def predict(
    folder: Annotated[Path, typer.Option("--input", "-i", metavar="DIR", help="A PAN folder.")],
    output: OutputOption,
    model: options.ModelOption = None,
    reference: options.ReferenceOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
    shard: Annotated[
        str, typer.Option(metavar="K-of-N", help="Answer every Nth problem, from the Kth.")
    ] = "0-of-1",
    convolution: Annotated[
        str | None, typer.Option(metavar="MODULE:CLASS", help="Allow an exported cell this code.")
    ] = None,
) -> None:
    """Answer the problems of a PAN 2013-2023 folder, in OUT_DIR/answers.jsonl."""
    from avgraph.corpus.layouts import stream_problems
    from avgraph.corpus.pan import find_pairs_file
    from avgraph.models.storage import model_kind
    from avgraph.tasks.panel import Panel

    name, path = options.model_name(model), output / "answers.jsonl"
    is_cell = name != options.BUILTIN and model_kind(Path(name), "verifier", "siamese") == "siamese"
    if reference and is_cell:
        raise AvgraphError("--reference needs avgraph's own verifier, not the paper's network.")
    part = Shard.named(shard)
    problems, notes = stream_problems(folder)
    protect([find_pairs_file(folder), reference], path, path.with_suffix(".txt"))
    output.mkdir(parents=True, exist_ok=True)
    note(notes)
    own = islice(problems, part.number, None, part.shards)
    if is_cell:
        answers = _by_network(Path(name), convolution, own)
    else:
        others, notes = options.reference_texts(reference)
        again = stream_problems(folder)[0] if others else ()
        case_texts = (d.text for problem in again for d in (*problem.known, problem.questioned))
        panel = Panel(options.chosen(model, language, keep_all), others, case_texts)
        note(notes + panel.notes)
        answers = _by_verifier(panel, own)
    values = dict(track(answers, "Answering"))
    write_text(path, "".join(json.dumps({"id": i, "value": x}) + "\n" for i, x in values.items()))
    if not find_pairs_file(folder):  # PAN 2013-2015's own form
        write_text(path.with_suffix(".txt"), "".join(f"{i} {x:.6f}\n" for i, x in values.items()))
    say(f"Wrote {counted(len(values), 'answer')} to {path}.")


def _by_network(folder: Path, allowed: str | None, problems: Iterable["Problem"]) -> Answers:
    require_whole("torch", "The paper's network")
    from scipy.special import expit

    from avgraph.papers.siamese.model import SiameseModel

    model = SiameseModel.load(folder, allowed)
    for some in batches(problems, lambda p: 2 * len(p.questioned.text), NETWORK_CHARACTERS):
        values = expit(model.logits([problem.case() for problem in some])).tolist()
        yield from zip((problem.id for problem in some), values, strict=True)


def _by_verifier(panel: "Panel", problems: Iterable["Problem"]) -> Answers:
    from avgraph.text.prose import left_out_in_words

    named, asked = tee(problems)
    warned, omitted, languages = defaultdict(list), Counter[str](), set()
    for verdict, problem in zip(panel.verify_all(p.case() for p in asked), named, strict=True):
        yield problem.id, verdict.probability
        omitted += Counter(verdict.left_out)
        languages |= {verdict.language} if verdict.language else set()
        for warning in verdict.warnings:
            warned[warning].append(problem.id)
    note(panel.judge(code).model.about for code in sorted(languages))
    note([f"{left_out_in_words(omitted)} --keep-all keeps them."] if omitted else [])
    for warning, ids in sorted(warned.items(), key=lambda item: -len(item[1])):
        say(f"Warning for {counted(len(ids), 'problem')} ({listing(ids, 3)}): {warning}", True)


def evaluate(
    truth: Annotated[Path, typer.Option("--input", "-i", metavar="TRUTH_DIR")],
    answers: Annotated[Path, typer.Option("--answers", "-a", metavar="ANSWERS_DIR")],
    output: OutputOption,
) -> None:
    """Score answers.jsonl as PAN does, in OUT_DIR/out.json and evaluation.prototext."""
    from avgraph.benchmark import submission

    protect(
        [path for path in (truth, answers) if path.is_file()],
        output / "out.json",
        output / "evaluation.prototext",
    )
    measures, unanswered = submission.evaluate(truth, answers)
    if unanswered:
        note(
            [f"No answer to {counted(len(unanswered), 'problem')}, so 0.5: {listing(unanswered)}."]
        )
    submission.write_evaluation(measures, output)
    say_json(measures)
