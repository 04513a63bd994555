"""Write a PAN folder several times as large, with new texts made by resampling sentences."""

import argparse
import json
import random
import re
from functools import cache
from pathlib import Path


def resampled(text: str, copy: int) -> str:
    sentences = re.split(r"(?<=[.?!;]) ", text)
    return " ".join(random.Random(f"{copy} {text}").choices(sentences, k=len(sentences)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--times", type=int, default=10)
    options, new_text = parser.parse_args(), cache(resampled)
    options.target.mkdir(parents=True)
    for name in ("pairs.jsonl", "truth.jsonl"):
        rows = list(map(json.loads, (options.source / name).read_bytes().splitlines()))
        with (options.target / name).open("w") as file:
            for copy in range(options.times):
                for row in rows:
                    texts = (
                        {"pair": [new_text(t, copy) for t in row["pair"]]} if "pair" in row else {}
                    )
                    print(json.dumps(row | texts | {"id": f"{copy}-{row['id']}"}), file=file)


if __name__ == "__main__":
    main()
