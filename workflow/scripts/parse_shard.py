from job import job

from avgraph.papers.poster.parses import parse_shard

with job(snakemake) as (files, _):
    shard, shards = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
    parse_shard(files.documents, shard, shards, files.parses)
