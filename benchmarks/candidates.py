"""Measure `attribute --candidates` on random groups of five of a corpus's authors.

A candidate's questioned texts share no source with their known ones. Five other authors are the
outsiders.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from avgraph import Attribution, Candidates
from avgraph.corpus.layouts import read_authored

GROUPS, QUESTIONED = 6, 4


def doubted(answer: Attribution) -> bool:
    return (answer.none_probability or 0) > 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("known", type=int, nargs=5, help="how many known texts each candidate has")
    options, generator = parser.parse_args(), random.Random(0)
    documents = read_authored(options.corpus).documents
    sources = {document.text: document.source or document.origin for document in documents}
    texts, found = defaultdict(list), defaultdict(list)
    for document in generator.sample(documents, len(documents)):
        texts[document.author].append(document.text)
    for _ in range(GROUPS):
        authors, known, questioned = generator.sample(sorted(texts), 10), {}, {}
        for author, count in zip(authors, options.known, strict=False):
            own = sorted(texts[author], key=sources.get)
            questioned[author] = [t for t in own[:QUESTIONED] if sources[t] != sources[own[-1]]]
            seen = {sources[text] for text in questioned[author]}
            known[author] = [text for text in texts[author] if sources[text] not in seen][:count]
        candidates = Candidates(known, sources=sources)
        found["cross-validated accuracy"].append(candidates.accuracy)
        for author, text in ((a, text) for a in questioned for text in questioned[a]):
            answer = candidates.attribute(text)
            found["accuracy"].append(answer.author == author)
            found["given to the first candidate"].append(answer.author == authors[0])
            found["candidates doubted"].append(doubted(answer))
        outsiders = [text for author in authors[5:] for text in texts[author][:QUESTIONED]]
        found["outsiders doubted"] += [doubted(candidates.attribute(text)) for text in outsiders]
    for name, values in found.items():
        print(f"{name}: {np.mean(values):.0%} (n = {len(values)})")


if __name__ == "__main__":
    main()
