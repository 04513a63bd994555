"""Write a PAN 2020 folder of any size: pairs of distinct texts of 21,000 characters.

Each text is sentences drawn from one author of a corpus, so the folder is for timing, not accuracy.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path

from avgraph.base.progress import track
from avgraph.corpus.layouts import read_authored

CHARACTERS = 21_000
PAIRS_AN_AUTHOR = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("pairs", type=int)
    options, generator = parser.parse_args(), random.Random(0)
    sentences = defaultdict(list)
    for document in read_authored(options.corpus).documents:
        sentences[document.author] += re.split(r"(?<=[.?!;]) ", document.text)
    styles = list(sentences.values())

    def write(side: int, author: int) -> str:
        own = styles[author % len(styles)][side::2]  # a real pair's sides share no sentence
        return " ".join(generator.choices(own, k=600))[:CHARACTERS]

    options.target.mkdir(parents=True)
    with (
        (options.target / "pairs.jsonl").open("w") as pairs,
        (options.target / "truth.jsonl").open("w") as truth,
    ):
        for number in track(range(options.pairs), "Writing"):
            authors = generator.sample(range(options.pairs // PAIRS_AN_AUTHOR), 2)
            authors = authors[:1] * 2 if number % 2 else authors
            row = {"id": str(number), "fandoms": generator.sample("abcdefgh", 2)}
            print(json.dumps(row | {"pair": list(map(write, (0, 1), authors))}), file=pairs)
            answer = {"same": bool(number % 2), "authors": list(map(str, authors))}
            print(json.dumps({"id": str(number)} | answer), file=truth)


if __name__ == "__main__":
    main()
