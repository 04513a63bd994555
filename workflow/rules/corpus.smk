# The user's files become documents, and the documents become pairs.

# Of a large corpus, only the paired texts are tagged, so the split needs a quicker count of tokens.
PAIRED_ONLY = CORPUS.size + TEST_CORPUS.size > 100e6 and not settings.tag_all
# Another language's classes are learnt from the training texts, so there too the split comes first.
CLASSES = [] if settings.language == "en" else [f"{RESULTS}/tokens/classes.json"]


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
        order=order("fetch_presidents"),
    script:
        "../scripts/fetch_presidents.py"


rule read_corpus:
    """Write one row for each distinct text."""
    input:
        default=rules.fetch_presidents.output if settings.corpus == "presidents" else [],
    output:
        documents=f"{RESULTS}/corpus/documents.parquet",
        origins=f"{RESULTS}/corpus/origins.parquet",
        given_pairs=f"{RESULTS}/corpus/given_pairs.parquet",
        notes=f"{RESULTS}/corpus/notes.json",
    log:
        f"{RESULTS}/logs/read_corpus.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "read_corpus",
            "columns",
            "keep_all",
            "language",
            more={"contents": CORPUS.digest, "test_contents": TEST_CORPUS.digest},
            context=settings.select("corpus", "test_corpus"),
        ),
    script:
        "../scripts/read_corpus.py"


rule measure_texts:
    """Count each text's tokens, as far as the minimum."""
    input:
        documents=rules.read_corpus.output.documents,
    output:
        lengths=f"{RESULTS}/tokens/{{treatment}}/openings.parquet",
    log:
        f"{RESULTS}/logs/measure_texts/{{treatment}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("measure_texts", "language", "min_tokens"),
    script:
        "../scripts/measure_texts.py"


rule split_pairs:
    """Split the authors, and draw balanced pairs for each part."""
    input:
        documents=rules.read_corpus.output.documents,
        origins=rules.read_corpus.output.origins,
        given_pairs=rules.read_corpus.output.given_pairs,
        lengths=lengths_of_all("paper"),
    output:
        pairs=f"{RESULTS}/splits/pairs.parquet",
        parts=f"{RESULTS}/splits/documents.parquet",
        notes=f"{RESULTS}/splits/notes.json",
    log:
        f"{RESULTS}/logs/split_pairs.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "split_pairs",
            "split.authors",
            "split.max_pairs",
            "split.same_type_pairs",
            "split.match_negatives",
            "min_tokens",
            more=split_settings,
            context=settings.select("split.pairs"),
        ),
    script:
        "../scripts/split_pairs.py"
