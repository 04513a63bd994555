# The verifier beside other methods: the benchmark's jobs, on pairs in folds of `corpus`.

COMPARISON = f"{RESULTS}/comparison"


rule draw_folds:
    """Deal the authors into folds, and draw each fold's pairs."""
    input:
        **USABLE_TEXTS,
    output:
        **{name: f"{COMPARISON}/{name}.parquet" for name in ("folds", "pairs", "training", "cases")},
    log:
        f"{RESULTS}/logs/draw_folds.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("draw_folds", "comparison.folds", "comparison.pairs", "seed", "min_tokens"),
    script:
        "../scripts/draw_folds.py"


use rule answer_cases as answer_pairs with:
    input:
        training=rules.draw_folds.output.training,
        cases=rules.draw_folds.output.cases,
    output:
        answers=f"{COMPARISON}/trials/{{method}}.parquet",
    log:
        f"{RESULTS}/logs/answer_pairs/{{method}}.log",
    params:
        order=order("answer_cases", more=method_settings),


rule score_comparison:
    """Score each method, with intervals over authors."""
    input:
        pairs=rules.draw_folds.output.pairs,
        trials=expand(
            rules.answer_pairs.output.answers, method=by_file_name(settings.comparison.methods)
        ),
    output:
        answers=f"{COMPARISON}/answers.parquet",
        estimates=f"{COMPARISON}/estimates.parquet",
    log:
        f"{RESULTS}/logs/score_comparison.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("score_comparison", "comparison.resamples"),
    script:
        "../scripts/score_comparison.py"
