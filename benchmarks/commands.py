"""Time the case commands from a cold start, on the blogs, books and news of the target `data`."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from avgraph.corpus.layouts import read_authored
from avgraph.corpus.records import Document
from avgraph.corpus.sampling import draw_writers
from avgraph.corpus.usable import by_author

COMMANDS = {
    "verify, two texts of 1,000 words": "verify a.txt b.txt",
    "screen, 40 writers": "screen --known known40 --questioned new40",
    "screen, 400 writers": "screen --known known400 --questioned new400",
    "segment, 200,000 words": "segment novel.txt",
    "segment, with ten candidates": "segment novel.txt --candidates authors",
    "cluster, 200 texts of 5,000 words": "cluster shelf -o trees",
    "cluster, 2,000 texts": "cluster pile -o out",
    "attribute, 1,000 candidates": "attribute --candidates known1000 new40/0/new.txt",
}


def novel_and_authors(books: list[Document]) -> dict[str, str]:
    """Ten writers take turns of three excerpts, and are known from their other excerpts."""
    authors = [own for own in by_author(books).values() if len(own) >= 80][:10]
    turns = (own[start : start + 3] for start in range(0, 60, 3) for own in authors)
    text = "\n\n".join(excerpt.text for turn in turns for excerpt in turn)
    end = list(re.finditer(r"\S+", text))[200_000].start()
    known = {
        f"authors/{number}/{place}.txt": excerpt.text
        for number, own in enumerate(authors)
        for place, excerpt in enumerate(own[60:])
    }
    return {"novel.txt": text[:end]} | known


def input_files(data: Path) -> dict[str, str]:
    books = read_authored(data / "test/books.jsonl").documents
    files = novel_and_authors(books)
    words = files["novel.txt"].split()
    files |= {"a.txt": " ".join(words[:1000]), "b.txt": " ".join(words[1000:2000])}
    posts = read_authored(data / "test/blogs.jsonl").documents
    writers = next(draw_writers(posts, 1000, 4, seed=0))
    for size in (40, 400, 1000):
        for number, own in enumerate(writers[:size]):
            files |= {f"known{size}/{number}/{row}.txt": posts[row].text for row in own.known}
            files[f"new{size}/{number}/new.txt"] = posts[own.questioned].text
    for own in writers[:500]:
        files |= {f"pile/{row}.txt": posts[row].text for row in (*own.known, own.questioned)}
    reporters = by_author(read_authored(data / "test/news.jsonl").documents)
    for (name, reports), part in product(reporters.items(), range(8)):
        some = reports[10 * part : 10 * part + 10]
        files[f"shelf/{name}_{part}.txt"] = "\n\n".join(report.text for report in some)
    return files


def timed(command: str, folder: str) -> str:
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "avgraph", *command.split()]
    child = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"This failed: avgraph {command}")
    seconds = (
        f"{time.perf_counter() - start:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU)"
    )
    return f"{seconds}, {usage.ru_maxrss / 1e6:.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", help="how the commands to time start")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, text in input_files(options.data).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        for name, command in COMMANDS.items():
            if command.startswith(options.only):
                print(f"{name}: {timed(command, folder)}", flush=True)


if __name__ == "__main__":
    main()
