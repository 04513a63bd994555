"""Time the app and follow its memory, on the blogs and books of the target `data`.

Run it with tests/ on PYTHONPATH. All figures are sums over the server and its workers.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from samples import word_file, zipped
from served import Reply, Server

from avgraph.corpus.layouts import read_authored
from avgraph.corpus.sampling import draw_writers

ASSIGNMENTS = 4


def usage(server: Server) -> tuple[float, float]:
    """Return the seconds of processor time so far, and the gigabytes that are resident now."""
    root = psutil.Process(server.process.pid)
    seconds = size = 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])  # with its children that have ended
            size += process.memory_info().rss / 1e9
    return seconds, size


@contextmanager
def timed(name: str, server: Server) -> Iterator[None]:
    start = time.perf_counter()
    before, _ = usage(server)
    yield
    print(f"{name}: {time.perf_counter() - start:.1f} s, {usage(server)[0] - before:.1f} s of CPU")


def verify(server: Server, words: list[str]) -> None:
    known, questioned = ({"a.txt": " ".join(words[n : n + 1000])} for n in (0, 1000))
    case = server.read("verify", known=known, questioned=questioned)
    if "The passages that count" not in server.ask(case).text:
        raise SystemExit("The case got no page.")
    server.post(f"{case.path}/close")


def downloads(data: Path, students: int) -> list[bytes]:
    """Return a Moodle download of Word files for each assignment."""
    posts = read_authored(data / "test/blogs.jsonl").documents
    writers = next(draw_writers(posts, students, ASSIGNMENTS, seed=0))
    files: list[dict[str, bytes]] = [{} for _ in range(ASSIGNMENTS)]
    for number, own in enumerate(writers):
        for task, row in zip(files, (*own.known, own.questioned), strict=True):
            folder = f"Student {number}_{row}_assignsubmission_file"
            task[f"{folder}/essay.docx"] = word_file(posts[row].text)
    words = sum(len(posts[own.questioned].text.split()) for own in writers) // len(writers)
    print(f"{len(writers)} students, with {ASSIGNMENTS} texts of about {words} words each")
    return list(map(zipped, files))


def screen(server: Server, archives: list[bytes]) -> None:
    sizes = []
    delays = []

    def watched(reply: Reply) -> Reply:
        while "<progress aria" in reply.text:
            start = time.perf_counter()
            server.get("/")
            delays.append(time.perf_counter() - start)
            sizes.append(usage(server)[1])
            reply = server.get(reply.path)
        return reply

    earlier = {f"{number}.zip": archive for number, archive in enumerate(archives[:-1])}
    with timed("A class, from its ZIPs to the table", server):
        case = watched(server.post("/ask/screen", earlier=earlier, new={"new.zip": archives[-1]}))
        watched(server.post(f"{case.path}/texts", {"ask": ""}))
        table = server.get(f"{case.path}/download/class.csv").text
    print(f"  {len(table.splitlines()) - 1} rows, in at most {max(sizes):.2f} GB")
    print(f"  Meanwhile, the first page took at most {max(delays):.2f} s")
    server.post(f"{case.path}/close")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--students", type=int, default=200, help="0 leaves the class out")
    options = parser.parse_args()
    books = read_authored(options.data / "test/books.jsonl").documents
    words = " ".join(book.text for book in books[:400]).split()
    archives = downloads(options.data, options.students) if options.students else []
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
        server.get("/")
        own = sum(psutil.Process(server.process.pid).cpu_times()[:2])
        print(f"To the first page: {time.perf_counter() - start:.1f} s, {own:.1f} s of its own CPU")
        with timed("The first verification, straight away", server):
            verify(server, words)
        with timed("The second", server):
            verify(server, words[1000:])
        if archives:
            screen(server, archives)
        for number in range(1, options.cases + 1):
            verify(server, words[1000 * number :])
            if number in (10, options.cases):
                time.sleep(2)  # for the next worker to start
                print(f"After {number} cases: {usage(server)[1]:.3f} GB", flush=True)


if __name__ == "__main__":
    main()
