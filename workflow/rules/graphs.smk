# Documents become tagged tokens, and tokens become graphs.


rule tag_texts:
    """Tokenize and tag each text, as the paper does or without its typesetting."""
    input:
        documents=rules.read_corpus.output.documents,
    output:
        tokens=f"{RESULTS}/tokens/{{treatment}}/tokens.parquet",
        lengths=f"{RESULTS}/tokens/{{treatment}}/lengths.parquet",
    log:
        f"{RESULTS}/logs/tag_texts/{{treatment}}.log",
    wildcard_constraints:
        treatment="paper|plain",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        **uses("tag_texts"),
    script:
        "../scripts/tag_texts.py"


rule build_graphs:
    """Write the nodes and edges of one kind of graph."""
    input:
        tokens=f"{RESULTS}/tokens/paper/tokens.parquet",
    output:
        nodes=f"{RESULTS}/graphs/{{kind}}/nodes.parquet",
        edges=f"{RESULTS}/graphs/{{kind}}/edges.parquet",
    log:
        f"{RESULTS}/logs/build_graphs/{{kind}}.log",
    wildcard_constraints:
        kind="short|med|full",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code_of("build_graphs"),
        settings=lambda wildcards: settings.select(f"reduced_labels.{wildcards.kind}"),
    script:
        "../scripts/build_graphs.py"
