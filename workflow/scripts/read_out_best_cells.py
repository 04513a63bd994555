from job import job

from avgraph.papers.siamese.attention import read_out_best_cells

with job(snakemake) as (files, _):
    graphs = list(zip(files.nodes, files.edges, strict=True))
    read_out_best_cells(files.metrics, files.pairs, graphs, files.vectors, files.attention)
