"""The gain in mean AUC of one run of verdicts.py over another, with a 95% interval over authors."""

import argparse
import json
from pathlib import Path

import numpy as np

from avgraph.evidence.measures import pan_measures

RESAMPLES = 1000


def gains(first: dict, second: dict, generator: np.random.Generator) -> list[float]:
    """Return the gain on one kind's cases, and then on each resample of their known authors."""
    if first["authors"] != second["authors"]:
        raise SystemExit("The two runs did not answer the same cases.")
    same, (names, author) = (
        np.array(first["same"]),
        np.unique(first["authors"], return_inverse=True),
    )
    times = generator.multinomial(len(names), np.full(len(names), 1 / len(names)), RESAMPLES)
    answers = [np.array(run["answers"]) for run in (first, second)]
    return [
        np.subtract(*(pan_measures(same, each, weights)["auc"] for each in answers))
        for weights in [np.ones(len(same)), *times[:, author]]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs=2)
    first, second = (
        {(row["situation"], row["kind"]): row for row in json.loads(run.read_bytes())["rows"]}
        for run in parser.parse_args().runs
    )
    generator, shared = np.random.default_rng(0), sorted(first.keys() & second.keys())
    for situation in dict.fromkeys(situation for situation, _ in shared):
        keys = [key for key in shared if key[0] == situation]
        gain, *others = np.mean([gains(first[key], second[key], generator) for key in keys], axis=0)
        low, high = np.quantile(others, [0.025, 0.975])
        print(f"{situation}: {gain:+.3f} [{low:+.3f}, {high:+.3f}]")


if __name__ == "__main__":
    main()
