"""Score a PAN folder outside the model's domain: alone, and with reference texts.

Each half of the problems takes its reference texts from the other half.
"""

import argparse
from pathlib import Path

import numpy as np

from avgraph.corpus.layouts import read_problems
from avgraph.corpus.pan import read_truth
from avgraph.corpus.records import text_id
from avgraph.measures import cllr, pan_measures
from avgraph.verifier.judge import OUTSIDE_DOMAIN, Judge
from avgraph.verifier.model import Model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("problems", type=Path, help="a PAN 2013-2015 folder, with truth.txt")
    options = parser.parse_args()
    model, problems = Model.load(options.model), read_problems(options.problems).problems
    truths = read_truth(options.problems / "truth.txt")
    same = np.array([truths[problem.id].same for problem in problems])
    cases = [problem.case() for problem in problems]
    halves = cases[: len(cases) // 2], cases[len(cases) // 2 :]
    texts = [
        sorted({t for known, one in half for t in (*known, one)}, key=text_id) for half in halves
    ]
    for most in (0, 40, None):
        verdicts = [
            verdict
            for half, own, other in zip(halves, texts, texts[::-1], strict=True)
            for verdict in Judge(model, other[:most], own).decide_all(half)
        ]
        answers, ratios = np.array([(v.probability, v.log10_lr) for v in verdicts]).T
        measures = pan_measures(same, answers)
        accused = np.array([verdict.verdict == "same author" for verdict in verdicts])
        print(
            f"Reference texts: {'all' if most is None else most}. AUC {measures['auc']:.3f}, "
            f"mean {measures['overall']:.3f}, Cllr {cllr(same, ratios):.3f}, "
            f"warned {np.mean([OUTSIDE_DOMAIN in v.warnings for v in verdicts]):.1%}. "
            f"Of different-author problems, at 0.9 or more {np.mean(answers[~same] >= 0.9):.1%}, "
            f"called the same {accused[~same].mean():.1%}."
        )


if __name__ == "__main__":
    main()
