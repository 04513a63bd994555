"""A grouping in plain words, for the terminal and the page alike."""

from collections import defaultdict

from avgraph.base.errors import counted, listing
from avgraph.encoders.delta import WORDS
from avgraph.reporting.cluster_leaves import strays
from avgraph.tasks.cluster import Clustering
from avgraph.tasks.pile import Pile

GROUP_MEANS = (
    "A group is a reason to look closer, never proof. A shared subject or genre draws texts "
    "together, and a writer who has only one text here is often put with someone else."
)


def members(found: Clustering) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for name, number in found.clusters.items():
        groups[number].append(name)
    return dict(sorted(groups.items()))


def clustering_in_words(found: Clustering) -> str:
    texts = f"these {len(found.clusters):,} texts"
    fewest, most = found.group_range
    if asked := found.request.groups:
        return f"As you asked, the tree of {texts} is cut into {counted(asked, 'group')}."
    if fewest < most:
        return f"The number of groups is uncertain. Here is one way to group {texts} by style."
    return f"By their style, {texts} fall into {counted(len(members(found)), 'group')}."


def agreement_in_words(found: Clustering) -> str:
    """Set the distances beside the authors that the corpus names. It is empty if there are none."""
    pairs, able = strays(found)
    if not able:
        return ""
    others = listing(f"{text} (nearest to {nearest})" for text, nearest in pairs)
    return (
        f"Of {counted(able, 'text')} whose author has another here, {able - len(pairs):,} lie "
        "nearest to their own author's." + f" These do not: {others}." * bool(pairs)
    )


def method_in_words(pile: Pile, found: Clustering) -> str:
    if found.request.distance == "delta":
        return f"The distance is Cosine Delta, on the {WORDS:,} most frequent words."
    if pile.model is None:
        return (
            f"There is no built-in model for {pile.language.name}, and too little text to learn "
            "one, so the texts were compared by their words and runs of characters alone."
        )
    if words := pile.sample_words:
        sampled = f"Of each text over {words:,} words, that many were read, from all over it."
        return f"{pile.model.origin} {sampled}"
    return pile.model.origin
