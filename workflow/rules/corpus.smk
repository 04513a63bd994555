# The user's files become documents, and the documents become pairs.


rule fetch_presidents:
    """Write the default corpus as a PAN folder."""
    output:
        pairs=f"{RESULTS}/presidents/pairs.jsonl",
        truth=f"{RESULTS}/presidents/truth.jsonl",
    log:
        f"{RESULTS}/logs/fetch_presidents.log",
    localrule: True
    conda:
        "../../envs/avgraph.yaml"
    params:
        **uses("fetch_presidents"),
    script:
        "../scripts/fetch_presidents.py"


rule read_corpus:
    """Write one row for each distinct text."""
    input:
        [] if OWN_CORPUS else rules.fetch_presidents.output,
    output:
        documents=f"{RESULTS}/corpus/documents.parquet",
        origins=f"{RESULTS}/corpus/origins.parquet",
        given_pairs=f"{RESULTS}/corpus/given_pairs.parquet",
        notes=f"{RESULTS}/corpus/notes.json",
    log:
        f"{RESULTS}/logs/read_corpus.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        **uses("read_corpus", "corpus", "test_corpus"),
        contents=" ".join(CORPUS_DIGESTS),
    script:
        "../scripts/read_corpus.py"


rule split_pairs:
    """Split the authors, and draw balanced pairs for each part."""
    input:
        documents=rules.read_corpus.output.documents,
        origins=rules.read_corpus.output.origins,
        given_pairs=rules.read_corpus.output.given_pairs,
        lengths=f"{RESULTS}/tokens/paper/lengths.parquet",
    output:
        pairs=f"{RESULTS}/splits/pairs.parquet",
        parts=f"{RESULTS}/splits/documents.parquet",
        notes=f"{RESULTS}/splits/notes.json",
    log:
        f"{RESULTS}/logs/split_pairs.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        **uses("split_pairs", "split", "seed", "min_tokens"),
    script:
        "../scripts/split_pairs.py"
