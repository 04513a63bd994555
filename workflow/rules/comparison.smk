# The verifier beside other methods: one job for each method and fold.

COMPARISON = f"{RESULTS}/comparison"
# Not every file system takes a colon in a name.
METHOD_NAMES = {
    name.replace(":", "."): name
    for name in settings.comparison.methods + settings.benchmark.methods
}


rule draw_folds:
    """Deal the authors into folds, and draw each fold's pairs."""
    input:
        **USABLE_TEXTS,
    output:
        folds=f"{COMPARISON}/folds.parquet",
        pairs=f"{COMPARISON}/pairs.parquet",
    log:
        f"{RESULTS}/logs/draw_folds.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("draw_folds", "comparison.folds", "comparison.pairs", "seed", "min_tokens"),
    script:
        "../scripts/draw_folds.py"


rule run_trial:
    """Fit one method without one fold's authors, and answer that fold's pairs."""
    input:
        documents=rules.read_corpus.output.documents,
        folds=rules.draw_folds.output.folds,
        pairs=rules.draw_folds.output.pairs,
    output:
        answers=f"{COMPARISON}/trials/{{method}}/fold{{fold}}.parquet",
    log:
        f"{RESULTS}/logs/run_trial/{{method}}/fold{{fold}}.log",
    conda:
        "../../envs/attribution.yaml"
    params:
        order=order("run_trial", more=method_settings),
    script:
        "../scripts/run_trial.py"


rule score_comparison:
    """Score each method, with intervals from resampling authors."""
    input:
        documents=rules.read_corpus.output.documents,
        trials=expand(
            rules.run_trial.output.answers,
            method=[name.replace(":", ".") for name in settings.comparison.methods],
            fold=range(settings.comparison.folds),
        ),
    output:
        answers=f"{COMPARISON}/answers.parquet",
        estimates=f"{COMPARISON}/estimates.parquet",
    log:
        f"{RESULTS}/logs/score_comparison.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("score_comparison", "comparison.resamples", "seed"),
    script:
        "../scripts/score_comparison.py"
