"""What the built-in design tells a user in each language, on authors that it has not seen.

The shipped models learnt from every author. So this trains them twice more, each time without half
of the authors, and asks about that half. A true author's questioned text is from another book.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import yaml
from verdicts import measures

from avgraph.corpus.layouts import read_authored
from avgraph.corpus.records import Case, Document
from avgraph.corpus.usable import by_author
from avgraph.planning.settings import Settings
from avgraph.tasks.choice import Choice
from avgraph.tasks.panel import Panel
from avgraph.training.languages import train_languages

CASES, REFERENCE = 200, 50  # in each half


def halves(documents: list[Document]) -> list[list[Document]]:
    """Deal out the authors of each type in turn, those with several books first."""
    authors = sorted(
        by_author(documents).values(),
        key=lambda own: (own[0].discourse_type, -len({text.source for text in own})),
    )
    return [[text for own in authors[turn::2] for text in own] for turn in (0, 1)]


def draw(texts: list[Document]) -> list[Case]:
    """Return a true author's case, then the same with a stranger's text, and so on."""
    generator, cases = random.Random(0), []
    able = [own for own in by_author(texts).values() if len({text.source for text in own}) > 1]
    for number in range(CASES // 2):
        questioned = generator.choice(own := able[number % len(able)])
        others = [text.text for text in own if text.source != questioned.source]
        known = tuple(generator.sample(others, min(3, len(others))))
        stranger = generator.choice([text for text in texts if text.author != questioned.author])
        cases += [Case(known, questioned.text), Case(known, stranger.text)]
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", type=Path, default=Path("configs/builtin.yaml"))
    parser.add_argument("--unseen", type=Path, nargs="*", default=[], help="these get a reference")
    options = parser.parse_args()
    settings = Settings.parse(yaml.safe_load(options.config.read_text())).languages

    def read(path: str | Path) -> list[list[Document]]:
        return halves(read_authored(Path(path)).documents)

    corpora = {code: read(path) for code, path in settings.corpora.items()}
    unseen = {path.stem: read(path) for path in options.unseen}
    answers = defaultdict(list)
    for turn in (0, 1):
        learnt = {code: both[turn] for code, both in corpora.items()}
        trained = train_languages(learnt, settings.verifier, 20, 0)
        models = {model.language.code: model for model in trained}
        for code, both in (corpora | unseen).items():
            for kind in sorted({str(text.discourse_type) for text in both[0]}):
                lent, asked = (
                    [text for text in both[half] if text.discourse_type == kind]
                    for half in (turn, 1 - turn)
                )
                size = REFERENCE if code in unseen else 0
                reference = random.Random(0).sample([text.text for text in lent], size)
                panel = Panel(Choice(models.get(code)), reference)
                answers[f"{code} {kind}"] += (panel.verify(c).probability for c in draw(asked))
    for name, values in answers.items():
        found = measures(np.arange(len(values)) % 2 == 0, np.array(values))
        print(f"{name:28}", *(f"{key} {value:.3f}" for key, value in found.items()))


if __name__ == "__main__":
    main()
