"""Do verdicts stay the same when words that are not the author's are added? And is too much cut?"""

import argparse
import random
import textwrap
from collections.abc import Callable
from pathlib import Path

import numpy as np
from case_drawing import sittings

from avgraph import Verifier
from avgraph.corpus.layouts import read_texts
from avgraph.corpus.records import Case
from avgraph.text.own_words import own_words

CASES = 120
NOTICE = (
    "This copy comes from a reading room that keeps it for study. You may print it or lend it, but "
    "not sell it, and these lines must stay with it. Tell the keepers of any mistake that you find."
)
REPLIES = (
    "On Tue, 3 Mar 2020 at 09:15, Office <office@example.org> wrote:\n{quoted}",
    "-----Original Message-----\nFrom: Office\nSent: 3 March 2020\nSubject: Plans\n\n{plain}",
    "---------- Forwarded message ---------\nFrom: Office\nDate: 3 March 2020\n\n{plain}",
)
ENTRIES = (
    "{name}, B., & Elm, K. ({year}). {title}. Journal of Walks, 3(2), 1-{year}.",
    '{name}, Birch. "{title}." Walks, vol. 3, {year}, pp. 1-20.',
    "[1] B. {name}, {title}. York: Mill Press, {year}.",
)
generator = random.Random(0)


def with_reply(case: Case, stranger: str) -> Case:
    quoted = textwrap.indent(textwrap.fill(stranger), "> ")
    added = generator.choice(REPLIES).format(quoted=quoted, plain=stranger)
    return Case(case.known, f"{case.questioned}\n\n{added}")


def with_references(case: Case, stranger: str) -> Case:
    form, words = generator.choice(ENTRIES), [w for w in stranger.split() if w.isalpha()]

    def listed(text: str) -> str:
        titles = (" ".join(generator.choices(words, k=7)).capitalize() for _ in range(10))
        entries = (form.format(name="Ash", year=1990 + n, title=t) for n, t in enumerate(titles))
        return "\n".join([text, "", "References", *entries])

    return Case(tuple(map(listed, case.known)), listed(case.questioned))


def with_notice(case: Case, stranger: str) -> Case:
    return Case(
        tuple(f"{text}\n\n{NOTICE}" for text in case.known), f"{NOTICE}\n\n{case.questioned}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="from gather.py")
    folder, verifier = parser.parse_args().folder, Verifier.builtin()
    additions: dict[Callable[[Case, str], Case], str] = {
        with_reply: "lists",
        with_references: "students",
        with_notice: "blogs",
    }
    for add, kind in additions.items():
        cases = sittings(folder, kind, "plain", CASES, 0)[0].cases[:CASES]
        changed = [add(case, cases[n - 5].questioned) for n, case in enumerate(cases)]
        clean = np.array([verifier.verify(*case).verdict for case in cases])
        same, kept = (
            np.mean(clean == [verifier.verify(*c, keep_all=keep).verdict for c in changed])
            for keep in (False, True)
        )
        print(f"{add.__name__}, {kind}: {same:.1%} of verdicts stay, {kept:.1%} with --keep-all")
    for name in ("books.jsonl", "news.jsonl", "pan14-essays"):
        texts = [document.text for document in read_texts(folder / name).documents]
        cut = sum(own_words(text).left_out().total() for text in texts)
        print(f"{name}: {cut / sum(len(text.split()) for text in texts):.3%} of words go")


if __name__ == "__main__":
    main()
