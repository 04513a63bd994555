"""The scores that Martínez-Galicia et al. (2022) print, for their own split of PAN 2022."""

from avgraph.papers.siamese.settings import Cell

PAPERS_CORPUS = "PAN 2022"
_DEPTHS = (2, 4, 6, 8)
_TABLE_2 = {
    ("LEConv", "short"): (60.01, 58.8, 58.34, 58.02),
    ("LEConv", "med"): (56.12, 55.3, 55.07, 55.32),
    ("LEConv", "full"): (59.98, 59.23, 58.03, 58.86),
    ("GraphConv", "short"): (59.04, 58.28, 57.72, 57.89),
    ("GraphConv", "med"): (56.31, 55.76, 56.44, 56.02),
    ("GraphConv", "full"): (59.06, 59.30, 58.94, 58.62),
    ("TAGConv", "short"): (59.75, 58.01, 58.41, 58.03),
    ("TAGConv", "med"): (56.39, 55.2, 55.76, 55.08),
    ("TAGConv", "full"): (58.45, 58.88, 58.7, 58.12),
}
_HEADS = (  # convolution, layers and classifier's layers
    ("TAGConv", 2, 2),
    ("TAGConv", 2, 4),
    ("LEConv", 2, 2),
    ("LEConv", 2, 4),
    ("LEConv", 4, 2),
    ("LEConv", 4, 4),
)
_TABLE_3 = {
    (2, "short"): (58.09, 58.32, 60.09, 58.32, 59.01, 58.98),
    (2, "med"): (56.02, 55.96, 56.34, 56.07, 55.32, 55.77),
    (2, "full"): (59.43, 59.26, 59.79, 59.32, 59.04, 58.30),
    (4, "short"): (59.32, 58.2, 59.73, 59.02, 58.34, 58.09),
    (4, "med"): (55.94, 55.04, 56.89, 56.81, 55.70, 55.72),
    (4, "full"): (58.32, 58.98, 59.09, 59.34, 58.91, 58.3),
    (6, "short"): (59.12, 58.38, 58.34, 58.91, 58.10, 58.07),
    (6, "med"): (55.07, 55.10, 55.51, 55.47, 55.72, 55.58),
    (6, "full"): (58.22, 58.81, 58.01, 58.89, 58.73, 58.87),
}
TABLE_2 = {
    Cell(graph=graph, convolution=convolution, layers=layers): score
    for (convolution, graph), scores in _TABLE_2.items()
    for layers, score in zip(_DEPTHS, scores, strict=True)
}
TABLE_3 = {
    Cell(graph=graph, convolution=name, layers=layers, pool_layers=pool, class_layers=head): score
    for (pool, graph), scores in _TABLE_3.items()
    for (name, layers, head), score in zip(_HEADS, scores, strict=True)
}
TABLE_4 = {"short": 60.09, "med": 56.36, "full": 59.98}
