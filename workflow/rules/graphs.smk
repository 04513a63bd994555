# Documents become tagged tokens, and tokens become graphs. A large corpus goes in shards.

TEXT_SHARDS = min(max((CORPUS.size + TEST_CORPUS.size) // 10_000_000, 1), 64)
SHARD = f"shards/{{shard}}-of-{TEXT_SHARDS}/" if TEXT_SHARDS > 1 else ""
PARSES = [
    f"{RESULTS}/parses/{number}-of-{settings.attribution.shards}.parquet"
    for number in range(settings.attribution.shards)
]


wildcard_constraints:
    treatment="paper|plain",
    kind="[a-z][a-z0-9_]*",


rule learn_classes:
    """Learn the word classes that stand in for English tags, from the training authors' texts."""
    input:
        documents=rules.read_corpus.output.documents,
        parts=rules.split_pairs.output.parts,
    output:
        classes=f"{RESULTS}/tokens/classes.json",
    log:
        f"{RESULTS}/logs/learn_classes.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("learn_classes", "language"),
    script:
        "../scripts/learn_classes.py"


rule tag_texts:
    """Tokenize and tag each text, as the paper does or without its typesetting."""
    input:
        documents=rules.read_corpus.output.documents,
        pairs=texts_to_tag,
        classes=CLASSES,
    output:
        **sharded("tokens/{treatment}", "tokens", "lengths"),
    log:
        f"{RESULTS}/logs/tag_texts/{SHARD}{{treatment}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("tag_texts", more={"shards": TEXT_SHARDS}),
    script:
        "../scripts/tag_texts.py"


rule build_graphs:
    """Write the nodes and edges of one kind of graph."""
    input:
        tokens=tokens_for_graph,
    output:
        **sharded("graphs/{kind}", "nodes", "edges"),
    log:
        f"{RESULTS}/logs/build_graphs/{SHARD}{{kind}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("build_graphs", more=graph_settings),
    script:
        "../scripts/build_graphs.py"


if SHARD:

    rule join_shards:
        """Join the shards of one table."""
        input:
            parts=[
                f"{RESULTS}/{{folder}}/{SHARD.format(shard=number)}{{table}}.parquet"
                for number in range(TEXT_SHARDS)
            ],
        output:
            table=f"{RESULTS}/{{folder}}/{{table}}.parquet",
        log:
            f"{RESULTS}/logs/join_shards/{{folder}}/{{table}}.log",
        wildcard_constraints:
            folder=r"(tokens|graphs)/\w+",
            table="tokens|lengths|nodes|edges",
        conda:
            "../../envs/avgraph.yaml"
        params:
            order=order("join_shards"),
        script:
            "../scripts/join_shards.py"
