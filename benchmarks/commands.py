"""Time the case commands from a cold start, on the blogs, books and news of the target `data`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from avgraph.corpus.layouts import read_authored
from avgraph.corpus.sampling import draw_writers
from avgraph.corpus.usable import by_author

COMMANDS = {
    "verify, two texts of 1,000 words": "verify a.txt b.txt",
    "screen, 40 writers": "screen --known known40 --questioned new40",
    "screen, 400 writers": "screen --known known400 --questioned new400",
    "segment, 300 excerpts of books": "segment novel.txt",
    "cluster, 200 texts of 5,000 words": "cluster shelf -o trees",
    "cluster, 2,000 texts": "cluster pile -o out",
    "attribute, 1,000 candidates": "attribute --candidates known1000 new40/0/new.txt",
}


def input_files(data: Path) -> dict[str, str]:
    books = read_authored(data / "test/books.jsonl").documents
    files = {"novel.txt": "\n\n".join(book.text for book in books[:300])}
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
    return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1e6:.2f} GB"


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
