"""One offline page on a grouping."""

from avgraph.reporting.cluster_figures import consensus_tree, dendrogram, style_map
from avgraph.reporting.cluster_leaves import authors_of
from avgraph.reporting.cluster_wording import (
    GROUP_MEANS,
    agreement_in_words,
    clustering_in_words,
    members,
    method_in_words,
)
from avgraph.reporting.drawing import house_style, rendered
from avgraph.reporting.pages import Heading, fill_finding
from avgraph.tasks.cluster import Clustering, resamples_for
from avgraph.tasks.habits import Habits, habits
from avgraph.tasks.pile import Pile

MOST_EXPLAINED, MOST_READ, HABITS = 8, 6, 3  # groups, and texts of each


@house_style()
def cluster_page(pile: Pile, found: Clustering, label: str) -> str:
    texts = {name: annotated.prose for name, annotated in pile.texts.items()}
    return fill_finding(
        "cluster_page.html",
        pile.model,
        Heading.of(label, texts),
        finding=clustering_in_words(found),
        agreement=agreement_in_words(found),
        meaning=GROUP_MEANS,
        about=method_in_words(pile, found),
        warnings=found.warnings,
        groups=members(found),
        coloured_by="named author" if any(authors_of(found)) else "group",
        consensus=rendered(consensus_tree(found)),
        tree=rendered(dendrogram(found)),
        map=rendered(style_map(found)),
        resamples=resamples_for(len(found.names)),
        shared=_shared_habits(pile, found),
        texts=list(texts.items()),
    )


def _shared_habits(pile: Pile, found: Clustering) -> list[tuple[int, Habits]]:
    if pile.model is None or found.request.distance == "delta":
        return []
    groups = members(found)
    largest = sorted(groups, key=lambda number: -len(groups[number]))[:MOST_EXPLAINED]
    own = {n: [pile.texts[name].tokens for name in groups[n][:MOST_READ]] for n in sorted(largest)}
    return [(n, habits(pile.model, t[::2], t[1::2], HABITS)) for n, t in own.items() if t[1:]]
