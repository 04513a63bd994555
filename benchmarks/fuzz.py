"""Mutate valid inputs at random. Anything but a sound result or an AvgraphError is a finding."""

import argparse
import json
import math
import random
import shutil
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl

from avgraph import AvgraphError, Verifier, read_text
from avgraph.benchmark.submission import evaluate
from avgraph.corpus.ingest import ingest
from avgraph.corpus.layouts import read_texts
from avgraph.lang.registry import open_language
from avgraph.papers.poster.model import AttributionModel
from avgraph.papers.siamese.model import SiameseModel
from avgraph.text.own_words import own_words

TESTS = Path(__file__).parents[1] / "tests"
sys.path += [str(TESTS), str(TESTS / "text"), str(TESTS / "corpus")]
import samples  # noqa: E402
from test_chats import EXPORTS  # noqa: E402
from test_downloads import FORMS, download  # noqa: E402
from test_formats import FILES  # noqa: E402
from test_mail import OPENINGS  # noqa: E402
from test_own_words import ENTRIES, MAIL  # noqa: E402
from test_pages import PAGES  # noqa: E402
from test_pdf import LAYOUTS, drawn  # noqa: E402

SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\t\n\r\"',;[]{}\\\xff\xc3"),
    b"\\ud800",
    b"\xef\xbb\xbf",
]
VALUES = [
    None,
    True,
    0,
    -1,
    2,
    10**400,
    1e308,
    math.nan,
    "",
    " ",
    "x",
    "\ud800",
    [],
    [[]],
    {},
    [0, 0],
]
TEXTS = [samples.write(author) for author in range(2)]


def mutate_bytes(data: bytes) -> bytes:
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice([0, 0, 1, 1, 8, 200])
        insert = random.choice([b"", random.randbytes(end - start), *random.sample(SPLINTERS, 3)])
        data = data[:start] + insert + data[end:]
    return data


def mutate_value(value: Any) -> Any:
    if not value or not isinstance(value, list | dict) or random.random() < 0.1:
        return random.choice(VALUES)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.1:
        del value[key]
    else:
        value[key] = mutate_value(value[key])
    return value


def mutate(file: Path) -> None:
    data = file.read_bytes()
    if file.suffix.startswith(".json") and random.random() < 0.7:
        lines = data.splitlines() if file.suffix == ".jsonl" else [data]
        place = random.randrange(len(lines))
        lines[place] = json.dumps(mutate_value(json.loads(lines[place]))).encode()
        file.write_bytes(b"\n".join(lines))
    elif data.startswith(b"PK") and random.random() < 0.8:
        with zipfile.ZipFile(file) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = random.choice(list(members))
        file.write_bytes(samples.zipped(members | {name: mutate_bytes(members[name])}))
    else:
        file.write_bytes(mutate_bytes(data))


def sound(*numbers: float) -> None:
    if not all(0 <= number <= 1 for number in numbers):
        raise ArithmeticError(numbers)


def targets(home: Path) -> dict[str, list[tuple[Path, Callable[[Path], object]]]]:
    """Write the valid inputs. Return, for each target, their folders and what reads them."""
    rows = samples.documents(2, 2, 1)
    samples.write_pan(home / "pan", [rows[:2], rows[1:3]])
    samples.write_jsonl(home / "jsonl/a.jsonl", rows)
    files = {"csv/a.csv": pl.DataFrame(rows).write_csv(), "parquet/a.parquet": ""}
    files |= {
        "tsv/a.tsv": pl.DataFrame(rows).write_csv(separator="\t"),
        "txt/a.txt": TEXTS[0] + "“é”",
    }
    files |= {"yes/truth.txt": "p0 Y\np1 N", "pdf/a.pdf": samples.pdf_file(TEXTS[0][:200])}
    samples.write_files(home, files | {"docx/a.docx": samples.word_file(TEXTS[0])})
    pl.DataFrame(rows).write_parquet(home / "parquet/a.parquet")
    shutil.copytree(home / "pan", home / "answers", ignore=shutil.ignore_patterns("pairs*"))
    for name in ("answers", "yes"):
        samples.write_jsonl(home / name / "answers.jsonl", [{"id": "p0", "value": [0.9]}])

    def verify(folder: Path) -> None:
        verifier = Verifier.load(folder)
        verifier.track_record.encode(errors="replace")
        sound(verifier.verify(*TEXTS).probability)

    def siamese(folder: Path) -> None:
        sound(math.tanh(SiameseModel.load(folder).logits([((TEXTS[0],), TEXTS[1])])[0]) ** 2)

    def tokenize(folder: Path) -> None:
        text = "".join(random.choices([*"an't.-<>_ \n\"1,", chr(random.randrange(0x20000))], k=60))
        list(
            open_language(typesetting=True).annotate(
                [text + (folder / "a.txt").read_text(errors="replace")]
            )
        )
        sound(stock.verify(text * 3 + TEXTS[0], TEXTS[1]).probability)

    def attribute(folder: Path) -> None:
        (answer,) = AttributionModel.load(folder).attribute(TEXTS[:1])
        sound(*(share for _, share in answer.ranking))

    def read_own(folder: Path) -> None:
        for document in read_texts(folder).documents:
            prose = own_words(document.text)
            prose.kept().encode()
            sound(len(prose.blanked()) / max(len(prose), 1))

    others = {"a.mbox": f"From x 2001\n{FILES['plain.eml']}\n\nFrom y 2001\n{FILES['html.eml']}"}
    others["a.txt"] = "\n\n".join([TEXTS[0], "References", *ENTRIES.values(), *MAIL.values()])
    others["openings.txt"] = "\n\n".join([TEXTS[0], *OPENINGS])
    others["all.html"] = "".join(PAGES.values())
    others["columns.pdf"] = drawn(LAYOUTS["two columns by row"], LAYOUTS["a drop cap"])
    for name, content in (formats := FILES | others).items():
        samples.write_files(home / "formats" / name, {name: content})
    for name, export in (EXPORTS | {form.__name__: download(form, 0) for form in FORMS}).items():
        samples.write_files(home / "exports" / name, export)
        samples.write_files(home / "exports" / f"{name} zipped", {"a.zip": samples.zipped(export)})
    stock = Verifier.builtin()
    corpora = ("pan", "jsonl", "csv", "tsv", "parquet")
    return {
        "corpus": [(home / n, lambda f: ingest(f, None, home / "out")) for n in corpora]
        + [(home / n, lambda f: read_text(*f.iterdir())) for n in ("txt", "docx", "pdf")],
        "formats": [(home / "formats" / name, read_own) for name in formats],
        "exports": [(folder, read_own) for folder in sorted(home.glob("exports/*"))],
        "attribution": [(folder, attribute) for folder in TESTS.glob("models/attribution-*")],
        "answers": [
            (home / n, lambda f: sound(*evaluate(f, f)[0].values())) for n in ("answers", "yes")
        ],
        "tokenizer": [(home / "txt", tokenize)],
        "model": [(folder, verify) for folder in TESTS.glob("models/verifier-*")]
        + [(folder, siamese) for folder in TESTS.glob("models/siamese-*")],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", help="some of the targets")
    options, findings = parser.parse_args(), set()
    random.seed(options.seed)
    with tempfile.TemporaryDirectory() as home:
        for name, readers in targets(Path(home)).items():
            if options.only and name not in options.only:
                continue
            tries, slowest, start = 0, 0.0, time.monotonic()
            while (now := time.monotonic()) < start + options.seconds:
                original, read = random.choice(readers)
                folder = shutil.copytree(original, Path(home, "trial"))
                mutate(random.choice(sorted(file for file in folder.rglob("*") if file.is_file())))
                try:
                    read(folder)
                except AvgraphError:
                    pass
                except Exception as error:
                    if (
                        place := str(traceback.extract_tb(error.__traceback__)[-1])
                    ) not in findings:
                        findings.add(place)
                        traceback.print_exception(error, limit=-4)
                        print(
                            "Kept in",
                            shutil.copytree(folder, tempfile.mkdtemp(), dirs_exist_ok=True),
                        )
                shutil.rmtree(folder)
                tries, slowest = tries + 1, max(slowest, time.monotonic() - now)
            print(f"{name}: {tries:,} inputs, the slowest in {slowest:.1f} s", flush=True)
    sys.exit(f"{len(findings)} findings" if findings else 0)


if __name__ == "__main__":
    main()
