"""`avgraph predict` and `avgraph evaluate`, in the forms that PAN uses."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from avgraph import __version__
from avgraph.base.errors import AvgraphError, counted, listing
from avgraph.base.extras import require_whole
from avgraph.base.files import file_sha256
from avgraph.base.progress import track
from avgraph.base.shards import Shard, batches
from avgraph.cli import options
from avgraph.cli.terminal import note, say, say_json

if TYPE_CHECKING:
    from avgraph.benchmark.answer_files import Answer
    from avgraph.corpus.records import Problem
    from avgraph.tasks.router import Router

OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="OUT_DIR")]
Answers = Iterator["Answer"]
NETWORK_CHARACTERS = 8_000_000  # that the paper's network reads at once


def predict(
    folder: Annotated[Path, typer.Option("--input", "-i", metavar="DIR", help="A PAN folder.")],
    output: OutputOption,
    model: options.ModelOption = options.BUILTIN,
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
    from avgraph.benchmark.answer_files import AnswerFolder
    from avgraph.corpus.layouts import stream_problems
    from avgraph.corpus.pan import find_pairs_file
    from avgraph.models.storage import model_kind
    from avgraph.reporting.outputs import check_output, protect
    from avgraph.tasks.router import Router

    is_saved = model != options.BUILTIN
    is_cell = is_saved and model_kind(Path(model), "verifier", "siamese") == "siamese"
    if reference and is_cell:
        raise AvgraphError("--reference needs avgraph's own verifier, not the paper's network.")
    part = Shard.named(shard)
    problems, notes = stream_problems(folder)
    pairs = find_pairs_file(folder)
    results = AnswerFolder(output, with_plain_text=not pairs)
    protect([pairs, *(reference or ())], *results.files)
    for path, kind in results.files.items():
        check_output(path, kind)
    output.mkdir(parents=True, exist_ok=True)
    note(notes)
    others, notes = options.references(reference)
    own = islice(problems, part.number, None, part.shards)
    if is_cell:
        answering = _by_network(Path(model), convolution, language and language.lower(), own)
    else:
        router = Router(options.chosen(model, language, keep_all), others)
        note([*notes, *router.notes])
        answering = _by_verifier(router, own)
    answers = list(track(answering, "Answering"))
    _summarise_warnings(answers)
    if part.shards == 1:
        results.write(answers)
    else:
        checksum = file_sha256(Path(model, "model.json")) if is_saved else __version__
        settings = [checksum, language, keep_all, sorted((d.text, str(d.author)) for d in others)]
        joined = results.add(answers, part, _run_digest(settings, stream_problems(folder)[0]))
        note([f"{output} now has the answers of {len(joined)} of {part.shards} shards."])
    say(f"Wrote {counted(len(answers), 'answer')} to {output / 'answers.jsonl'}.")


def _run_digest(settings: object, problems: Iterable["Problem"]) -> str:
    digest = hashlib.sha256(json.dumps(settings).encode())
    for problem in problems:
        digest.update(json.dumps([problem.id, problem.case()]).encode())
    return digest.hexdigest()[:16]


def _by_network(
    folder: Path, allowed: str | None, language: str | None, problems: Iterable["Problem"]
) -> Answers:
    require_whole("torch", "The paper's network")
    from scipy.special import expit

    from avgraph.benchmark.answer_files import Answer
    from avgraph.papers.siamese.model import SiameseModel
    from avgraph.tasks.choice import require_language

    model = SiameseModel.load(folder, allowed)
    require_language(model.description.language.code, [], language)
    for some in batches(problems, lambda p: 2 * len(p.questioned.text), NETWORK_CHARACTERS):
        cases = [problem.case() for problem in some]
        values = expit(model.logits(cases)).tolist()
        for problem, case, value in zip(some, cases, values, strict=True):
            refusals = model.refusals(case, language)
            codes = [refusal.code for refusal in refusals]
            yield Answer(problem.id, 0.5 if refusals else value, refusals, codes)


def _by_verifier(router: "Router", problems: Iterable["Problem"]) -> Answers:
    from avgraph.benchmark.answer_files import Answer
    from avgraph.text.prose import left_out_in_words

    named, asked = tee(problems)
    omitted, languages = Counter[str](), set()
    for verdict, problem in zip(router.verify_all(p.case() for p in asked), named, strict=True):
        yield Answer(problem.id, verdict.probability, verdict.warnings, verdict.codes)
        omitted += Counter(verdict.left_out)
        languages |= {verdict.language} if verdict.language else set()
    note(router.scorer(code).about() for code in sorted(languages))
    note([f"{left_out_in_words(omitted)} --keep-all keeps them."] if omitted else [])


def _summarise_warnings(answers: Iterable["Answer"]) -> None:
    warned = defaultdict(list)
    for answer in answers:
        for warning in answer.warnings:
            warned[warning].append(answer.id)
    for warning, ids in sorted(warned.items(), key=lambda item: -len(item[1])):
        say(f"Warning for {counted(len(ids), 'problem')} ({listing(ids, 3)}): {warning}", True)


def evaluate(
    truth: Annotated[Path, typer.Option("--input", "-i", metavar="TRUTH_DIR")],
    answers: Annotated[Path, typer.Option("--answers", "-a", metavar="ANSWERS_DIR")],
    output: OutputOption,
) -> None:
    """Score answers or solutions as PAN does, in OUT_DIR/out.json and evaluation.prototext."""
    from avgraph.benchmark import submission
    from avgraph.benchmark.solutions import score_solutions
    from avgraph.corpus import style_change
    from avgraph.reporting.outputs import EVALUATION, check_output

    for name in ("out.json", "evaluation.prototext"):
        check_output(output / name, EVALUATION)
    if style_change.find(truth, style_change.TRUTHS):
        scores, notes = score_solutions(truth, answers)
        note(notes)
        submission.write_evaluation(scores, output)
        say_json(scores)
        return
    measures, unanswered = submission.evaluate(truth, answers)
    if unanswered:
        note(
            [f"No answer to {counted(len(unanswered), 'problem')}, so 0.5: {listing(unanswered)}."]
        )
    submission.write_evaluation(measures, output)
    say_json(measures)
