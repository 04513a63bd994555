# The saved model, and the comparison of the verifier with other methods.

COMPARISON = f"{RESULTS}/comparison"
USABLE_TEXTS = {
    "documents": rules.read_corpus.output.documents,
    "origins": rules.read_corpus.output.origins,
    "lengths": f"{RESULTS}/tokens/plain/lengths.parquet",
}
METHOD_KEYS = {  # the settings of each method that is not a form of the verifier
    **dict.fromkeys(
        ["constant", "character_cosine", "compression", "cosine_delta", "impostors"], []
    ),
    "lambdag": ["comparison.slow_pairs"],
    "siamese": ["training", "split", "reduced_labels.short"],
}

if settings.model == "verifier":

    rule train_verifier:
        """Train and calibrate avgraph's own verifier on all of `corpus`."""
        input:
            **USABLE_TEXTS,
            tokens=f"{RESULTS}/tokens/plain/tokens.parquet",
        output:
            model=directory(f"{RESULTS}/model"),
        log:
            f"{RESULTS}/logs/train_verifier.log",
        priority: 1  # the longest job starts first
        conda:
            "../../envs/avgraph.yaml"
        resources:
            mem_mb=6000,
            runtime=60,
        params:
            **uses("train_verifier", "verifier", "corpus", "seed", "min_tokens"),
        script:
            "../scripts/train_verifier.py"

else:

    rule save_best_cell:
        """Save the paper's network whose validation score is best."""
        input:
            metrics=rules.score_runs.output.metrics,
            weights=[f"{run}/weights.safetensors" for run in RUNS],
        output:
            model=directory(f"{RESULTS}/model"),
        log:
            f"{RESULTS}/logs/save_best_cell.log",
        conda:
            "../../envs/avgraph.yaml"
        resources:
            mem_mb=1000,
            runtime=10,
        params:
            **uses("save_best_cell", "training.widths", "reduced_labels", "min_tokens"),
        script:
            "../scripts/save_best_cell.py"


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
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        **uses("draw_folds", "comparison.folds", "comparison.pairs", "seed", "min_tokens"),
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
    resources:
        mem_mb=6000,
        runtime=120,
    params:
        code=uses("run_trial")["code"],
        settings=lambda wildcards: settings.select(
            "seed", *METHOD_KEYS.get(wildcards.method, ["verifier", "min_tokens"])
        ),
    script:
        "../scripts/run_trial.py"


rule score_comparison:
    """Score each method, with intervals from resampling authors."""
    input:
        documents=rules.read_corpus.output.documents,
        trials=expand(
            rules.run_trial.output.answers,
            method=settings.comparison.methods,
            fold=range(settings.comparison.folds),
        ),
    output:
        answers=f"{COMPARISON}/answers.parquet",
        estimates=f"{COMPARISON}/estimates.parquet",
    log:
        f"{RESULTS}/logs/score_comparison.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        **uses("score_comparison", "comparison.resamples", "seed"),
    script:
        "../scripts/score_comparison.py"
