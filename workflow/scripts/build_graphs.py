from job import job, shard_of

from avgraph.corpus import tables
from avgraph.papers.siamese.graph_table import write_graphs
from avgraph.papers.siamese.settings import GraphRecipe

with job(snakemake) as (files, settings):
    shard = shard_of(snakemake, settings)
    tokens = (group for file in files.tokens for group in tables.groups(file, shard=shard))
    write_graphs(tokens, GraphRecipe(**settings["recipe"]), files.nodes, files.edges)
