# Every method on every corpus: one job for each of the two together.

LEADERBOARD = f"{RESULTS}/leaderboard"
CORPORA = settings.benchmark_corpora()
BENCHMARK_ANSWERS = [
    f"{LEADERBOARD}/{corpus}/answers/{method.replace(':', '.')}.parquet"
    for corpus in CORPORA
    for method in settings.benchmark.methods
]


wildcard_constraints:
    corpus="[^/]+",
    method="[^/]+",


rule draw_cases:
    """Write one corpus's cases, and for each fold of them the texts that methods may learn from."""
    input:
        default=default_corpus,
    output:
        training=f"{LEADERBOARD}/{{corpus}}/training.parquet",
        cases=f"{LEADERBOARD}/{{corpus}}/cases.parquet",
    log:
        f"{RESULTS}/logs/draw_cases/{{corpus}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "draw_cases",
            "benchmark.cases",
            "benchmark.known_texts",
            "benchmark.training_texts",
            more=case_settings,
            context={"corpora": {name: paths.model_dump() for name, paths in CORPORA.items()}},
        ),
    script:
        "../scripts/draw_cases.py"


rule answer_cases:
    """Fit one method for each fold of one corpus, and answer its cases."""
    input:
        training=rules.draw_cases.output.training,
        cases=rules.draw_cases.output.cases,
    output:
        answers=f"{LEADERBOARD}/{{corpus}}/answers/{{method}}.parquet",
    log:
        f"{RESULTS}/logs/answer_cases/{{corpus}}/{{method}}.log",
    conda:
        "../../envs/attribution.yaml"
    params:
        order=order("answer_cases", more=method_settings),
    script:
        "../scripts/answer_cases.py"
