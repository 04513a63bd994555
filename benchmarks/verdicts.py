"""What `avgraph predict` tells a user on each development kind, and how long it takes.

A case has up to three known texts, and a questioned one from another source. Each true author's
case has a control with a stranger's text of the same type. Reference texts come from other authors.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from case_drawing import KINDS, SITUATIONS, Sitting, sittings

from avgraph.base.files import write_json
from avgraph.evidence.caution import TELLING
from avgraph.evidence.likelihood import log10_ratio
from avgraph.evidence.measures import cllr, pan_measures

AVGRAPH = [sys.executable, "-m", "avgraph"]


def timed(*arguments: object) -> tuple[float, float]:
    """Run a command. Return its seconds and its gigabytes."""
    start = time.perf_counter()
    command = [*AVGRAPH, *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / 1e6


def predict(sitting: Sitting, model: str) -> tuple[np.ndarray, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        files = {f"reference/{n}.txt": text for n, text in enumerate(sitting.reference)}
        for number, (known, questioned) in enumerate(sitting.cases):
            files |= {f"in/{number:04}/known{n}.txt": text for n, text in enumerate(known)}
            files[f"in/{number:04}/unknown.txt"] = questioned
        for path, text in files.items():
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text(text, "utf-8")
        options = ["--reference", home / "reference"] if sitting.reference else []
        cost = timed("predict", "-i", home / "in", "-o", home, "--model", model, *options)
        lines = (home / "answers.jsonl").read_text().splitlines()
        return np.array([json.loads(line)["value"] for line in lines]), cost


def measures(same: np.ndarray, answers: np.ndarray) -> dict[str, float]:
    ratios = log10_ratio(answers)
    return {
        "auc": pan_measures(same, answers)["auc"],
        "cllr": cllr(same, ratios),
        "decided": float(np.mean(np.abs(ratios) >= TELLING)),
        "false_same": float(np.mean(ratios[~same] >= TELLING)),
        "false_different": float(np.mean(ratios[same] <= -TELLING)),
    }


def time_verify(folder: Path, model: str) -> float:
    """Return the median seconds of `verify`, from a cold start, on two texts of 1,000 words."""
    with (folder / "books.jsonl").open() as lines, tempfile.TemporaryDirectory() as home:
        words = " ".join(json.loads(next(lines))["text"] for _ in range(8)).split()
        files = Path(home, "a.txt"), Path(home, "b.txt")
        for file, start in zip(files, (0, 1000), strict=True):
            file.write_text(" ".join(words[start : start + 1000]), "utf-8")
        return float(np.median([timed("verify", *files, "--model", model)[0] for _ in range(5)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="from gather.py")
    parser.add_argument("output", type=Path, help="the JSON file to write")
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--situations", nargs="+", choices=SITUATIONS, default=list(SITUATIONS))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--cases", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rows = []
    for situation in options.situations:
        found = []
        for kind in options.kinds:
            drawn = sittings(options.folder, kind, situation, options.cases, options.seed)
            if not drawn:
                continue
            answers, costs = zip(*(predict(s, options.model) for s in drawn), strict=True)
            same, values = np.concatenate([s.same for s in drawn]), np.concatenate(answers)
            seconds, gigabytes = np.max(costs, axis=0)
            found.append(measures(same, values) | {"seconds": seconds, "gigabytes": gigabytes})
            authors = [author for sitting in drawn for author in sitting.authors]
            cases = {"same": same.tolist(), "answers": values.tolist(), "authors": authors}
            rows.append({"situation": situation, "kind": kind, **found[-1], **cases})
            print(
                f"{situation:22}{kind:9}",
                *(f"{k} {x:.3f}" for k, x in found[-1].items()),
                flush=True,
            )
        means = (
            f"{k} {np.mean([row[k] for row in found]):.3f}" for k in ("auc", "cllr", "decided")
        )
        print(f"{situation:22}{'mean':9}", *means, flush=True)
    seconds = time_verify(options.folder, options.model)
    print(f"verify takes {seconds:.2f} s")
    write_json(options.output, {"verify_seconds": seconds, "rows": rows})


if __name__ == "__main__":
    main()
