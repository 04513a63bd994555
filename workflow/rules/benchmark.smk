# Every method on every corpus under every design: one job for each of the three together.

LEADERBOARD = f"{RESULTS}/leaderboard"
CORPORA = settings.benchmark_corpora()
with checking():
    STUDIES = settings.benchmark.studies(CORPORA)
CORPUS_PATHS = {
    name: corpus.model_dump(include={"corpus", "test_corpus"}) for name, corpus in CORPORA.items()
}


wildcard_constraints:
    corpus="[^/+]+",
    study="[^/]+",
    method="[^/]+",


rule gather_data:
    """Deal our own data's authors into training/, calibration/ and test/."""
    output:
        done=f"{RESULTS}/provenance/gather_data.done",
    log:
        f"{RESULTS}/logs/gather_data.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "gather_data",
            more=development_contents,
            context=settings.select("development_data"),
            model="training calibration imitations threads novels.jsonl test archives".split(),
        ),
    script:
        "../scripts/gather_data.py"


rule store_corpus:
    """Write one corpus's texts, and the cases that it gives itself."""
    input:
        default=default_corpus,
    output:
        texts=f"{LEADERBOARD}/{{corpus}}/texts.parquet",
        given=f"{LEADERBOARD}/{{corpus}}/given.parquet",
    log:
        f"{RESULTS}/logs/store_corpus/{{corpus}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("store_corpus", more=corpus_contents, context={"corpora": CORPUS_PATHS}),
    script:
        "../scripts/store_corpus.py"


rule draw_cases:
    """Write a study's cases, and for each fold of them the texts that methods may learn from."""
    input:
        unpack(stored_corpora),
    output:
        training=f"{LEADERBOARD}/{{study}}/training.parquet",
        cases=f"{LEADERBOARD}/{{study}}/cases.parquet",
    log:
        f"{RESULTS}/logs/draw_cases/{{study}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("draw_cases", more=design_settings),
    script:
        "../scripts/draw_cases.py"


rule answer_cases:
    """Fit one method for each fold, and answer the fold's cases."""
    input:
        training=rules.draw_cases.output.training,
        cases=rules.draw_cases.output.cases,
    output:
        answers=f"{LEADERBOARD}/{{study}}/answers/{{method}}.parquet",
    log:
        f"{RESULTS}/logs/answer_cases/{{study}}/{{method}}.log",
    conda:
        "../../envs/attribution.yaml"
    resources:
        gpu=method_gpus,
    params:
        order=order(
            "answer_cases",
            more=method_and_front,
            model=["leaderboard/{study}/measures/{method}.json"],
        ),
    script:
        "../scripts/answer_cases.py"
