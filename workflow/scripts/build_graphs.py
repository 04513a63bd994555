from job import job

from avgraph.papers.siamese.graph_table import write_graphs

with job(snakemake) as (files, settings):
    write_graphs(files.tokens, settings[snakemake.wildcards.kind], files.nodes, files.edges)
