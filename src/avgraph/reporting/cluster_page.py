"""One offline page on a grouping."""

from collections.abc import Mapping

from avgraph.models.verifier import Model
from avgraph.reporting.cluster_figures import dendrogram, style_map
from avgraph.reporting.drawing import house_style, rendered
from avgraph.reporting.pages import Heading, fill_finding
from avgraph.reporting.wording import GROUP_MEANS, clustering_in_words, members
from avgraph.tasks.annotation import AnnotatedText
from avgraph.tasks.cluster import Clustering, resamples_for
from avgraph.tasks.habits import habits

MOST_EXPLAINED, MOST_READ, HABITS = 8, 20, 3  # groups, and texts of each


@house_style()
def cluster_page(
    model: Model, found: Clustering, read: Mapping[str, AnnotatedText], label: str
) -> str:
    groups, texts = members(found), {name: annotated.prose for name, annotated in read.items()}
    largest = sorted(groups, key=lambda number: -len(groups[number]))[:MOST_EXPLAINED]
    own = {n: [read[name].tokens for name in groups[n][:MOST_READ]] for n in sorted(largest)}
    return fill_finding(
        "cluster_page.html",
        model,
        Heading.of(label, texts),
        finding=clustering_in_words(found),
        meaning=GROUP_MEANS,
        warnings=found.warnings,
        groups=groups,
        tree=rendered(dendrogram(found)),
        map=rendered(style_map(found)),
        resamples=resamples_for(len(found.names)),
        shared=[(n, habits(model, t[::2], t[1::2], HABITS)) for n, t in own.items() if t[1:]],
        texts=list(texts.items()),
    )
