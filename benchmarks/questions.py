"""What `screen`, `segment`, `cluster` and `attribute` tell a user, on the corpora of gather.py.

Their constants were chosen on the bloggers whose ids start with 0 to 7. These are the others.
"""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from verdicts import timed

import avgraph
from avgraph.corpus.layouts import read_authored
from avgraph.encoders.delta import fit_delta

generator = random.Random(0)


@cache
def writers(corpus: Path, least: int, words: int = 0) -> list[list[str]]:
    """Return the texts of each author who has so many, each from a source of its own."""
    texts = defaultdict(dict)
    for d in read_authored(corpus).documents:
        if len(d.text.split()) >= words and (corpus.stem != "blogs" or str(d.author) >= "8"):
            texts[d.author][d.source] = d.text
    return [list(own.values()) for own in texts.values() if len(own) >= least]


def draw(corpus: Path, authors: int, texts: int, words: int = 0) -> list[list[str]]:
    return [
        generator.sample(own, texts)
        for own in generator.sample(writers(corpus, texts, words), authors)
    ]


def screen(folder: Path) -> Iterator[str]:
    """Classes of 40 with three earlier texts each, in which outsiders wrote 8 of the new ones."""
    for kind in ("blogs", "news"):
        flags, expected = defaultdict(list), []
        for _ in range(15):
            drawn = draw(folder / f"{kind}.jsonl", 48, 4)
            new = {str(n): drawn[n + 40 * (n < 8)][3] for n in range(40)}
            found = avgraph.screen({name: drawn[int(name)][:3] for name in new}, new)
            expected.append(found.expected_false_alarms / 40)
            for row in found.rows:
                flags[int(row.author) < 8].append(row.verdict.verdict == "different authors")
        yield (
            f"{kind}: outsiders flagged {np.mean(flags[True]):.1%}, honest "
            f"{np.mean(flags[False]):.1%}, where it said to expect {np.mean(expected):.1%}"
        )


def segment(folder: Path) -> Iterator[str]:
    found, alarms = [], []
    for _ in range(300):
        (first, own), (other, _) = draw(folder / "blogs.jsonl", 2, 2, 300)
        alarms.append(any(avgraph.segment(f"{first}\n\n{own}").changes))
        parts = avgraph.segment(f"{first}\n\n{other}")
        true = sum(paragraph.start < len(first) for paragraph in parts.paragraphs) - 1
        found.append(any(parts.changes[max(true - 1, 0) : true + 2]))
    yield f"blogs: found {np.mean(found):.1%}, one writer divided {np.mean(alarms):.1%}"
    for level in ("easy", "medium", "hard"):
        problems = folder / "style-change" / level
        with tempfile.TemporaryDirectory() as name:
            timed("segment", "-i", problems, "-o", name)
            ours = [json.loads(f.read_text())["changes"] for f in sorted(Path(name).iterdir())]
        truth = [json.loads(f.read_text())["changes"] for f in sorted(problems.glob("truth-*"))]
        texts = [
            f.read_bytes().decode().removesuffix("\n").split("\n")
            for f in sorted(problems.glob("problem-*"))
        ]
        truth, ours = np.concatenate(truth), np.concatenate(ours)
        cosines = np.concatenate(_neighbours_cosines(texts))
        baseline = f1_score(truth, cosines < np.median(cosines), average="macro")
        score = f1_score(truth, ours, average="macro")
        yield f"PAN 2024, {level}: F1 {score:.3f}, characters {baseline:.3f}"


def _neighbours_cosines(texts: list[list[str]]) -> list[np.ndarray]:
    grams = TfidfVectorizer(analyzer="char", ngram_range=(2, 4), sublinear_tf=True)
    vectors = grams.fit_transform([line for lines in texts for line in lines])
    spans = pairwise(accumulate(map(len, texts), initial=0))
    return [np.ravel(vectors[a : b - 1].multiply(vectors[a + 1 : b]).sum(1)) for a, b in spans]


def bcubed(truth: np.ndarray, found: np.ndarray) -> float:
    a, b = (np.equal.outer(x, x) for x in (truth, found))
    precision, recall = (np.mean((a & b).sum(1) / x.sum(1)) for x in (b, a))
    return 2 * precision * recall / (precision + recall)


def _grouped(texts: list[str], truth: np.ndarray) -> tuple[float, float]:
    """Return our BCubed F1, and that of Cosine Delta with Ward's linkage, told the number."""
    delta = fcluster(linkage(fit_delta(texts)(texts), "ward"), len(set(truth)), "maxclust")
    try:
        ours = list(
            avgraph.cluster({str(n): text for n, text in enumerate(texts)}).clusters.values()
        )
    except avgraph.AvgraphError:  # too little to learn the language from: each text stands alone
        ours = list(range(len(texts)))
    return bcubed(truth, np.array(ours)), bcubed(truth, delta)


def cluster(folder: Path) -> Iterator[str]:
    scores = defaultdict(list)
    for _ in range(30):
        texts = [text for own in draw(folder / "blogs.jsonl", 8, 5) for text in own]
        scores["blogs"].append(_grouped(texts, np.repeat(range(8), 5)))
    for problem in json.loads((folder / "clustering/info.json").read_text()):
        name = problem["folder"]
        groups = json.loads((folder / f"clustering/truth/{name}/clustering.json").read_text())
        rows = [(n, row["document"]) for n, group in enumerate(groups) for row in group]
        texts = [avgraph.read_text(folder / "clustering" / name / file) for _, file in rows]
        scores[f"PAN 2017, {problem['language']}"].append(
            _grouped(texts, np.array([n for n, _ in rows]))
        )
    for name, values in scores.items():
        yield "{}: BCubed F1 {:.3f}, Delta {:.3f}".format(name, *np.mean(values, axis=0))


def attribute(folder: Path) -> Iterator[str]:
    """Five candidates, with so many known texts each, and five outsiders."""
    for kind, known in (("blogs", 3), ("blogs", 6), ("news", 10)):
        doubted, right = defaultdict(list), []
        for _ in range(40):
            drawn = draw(folder / f"{kind}.jsonl", 10, known + 1)
            candidates = avgraph.Candidates({str(n): drawn[n][:known] for n in range(5)})
            for number, own in enumerate(drawn):
                answer = candidates.attribute(own[-1])
                doubted[number >= 5].append((answer.none_probability or 0) > 0.5)
                right += [answer.author == str(number)] * (number < 5)
        yield (
            f"{kind}, {known} known: accuracy {np.mean(right):.1%}, outsiders doubted "
            f"{np.mean(doubted[True]):.1%}, candidates doubted {np.mean(doubted[False]):.1%}"
        )


def speed(folder: Path) -> Iterator[str]:
    posts = draw(folder / "blogs.jsonl", 1000, 4)
    novel = [d.text for d in read_authored(folder / "books.jsonl").documents][:300]
    files = {"novel.txt": "\n\n".join(novel)}
    for size in (40, 400):
        for n, own in enumerate(posts[:size]):
            files |= {f"known{size}/{n}/{k}.txt": own[k] for k in range(3)}
            files[f"new{size}/{n}/new.txt"] = own[3]
    files |= {f"all/{n}/{k}.txt": own[k] for n, own in enumerate(posts) for k in range(3)}
    files |= {f"pile/{n}-{k}.txt": own[k] for n, own in enumerate(posts[:500]) for k in range(4)}
    commands = {
        "screen, 40 writers": "screen --known {0}/known40 --questioned {0}/new40",
        "screen, 400 writers": "screen --known {0}/known400 --questioned {0}/new400",
        f"segment, {len(files['novel.txt'].split()):,} words": "segment {0}/novel.txt",
        "cluster, 2,000 texts": "cluster {0}/pile -o {0}/out",
        "attribute, 1,000 candidates": "attribute --candidates {0}/all {0}/new40/0/new.txt",
    }
    with tempfile.TemporaryDirectory() as home:
        for name, text in files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(text, "utf-8")
        for name, command in commands.items():
            cost = timed(*(word.format(home) for word in command.split()))
            yield "{}: {:.0f} s, {:.2f} GB".format(name, *cost)


def main() -> None:
    parts = {part.__name__: part for part in (screen, segment, cluster, attribute, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.only:
        generator.seed(0)
        for line in parts[name](options.folder):
            print(f"{name}, {line}", flush=True)


if __name__ == "__main__":
    main()
