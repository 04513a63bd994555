# A verifier that other corpora calibrate, as the built-in English one is made.

CALIBRATION = f"{RESULTS}/calibration"


rule train_front:
    """Train the encoder on all of `corpus`."""
    input:
        **USABLE_TEXTS,
    output:
        done=f"{CALIBRATION}/front.done",
    log:
        f"{RESULTS}/logs/train_front.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "train_front",
            "verifier",
            "language",
            "seed",
            "min_tokens",
            more=calibration_contents,
            context=settings.select("calibration.corpora"),
            weights=model_files("calibration/front"),
        ),
    script:
        "../scripts/train_front.py"


rule run_trials:
    """Measure cases of one kind of text, in all conditions."""
    input:
        front=rules.train_front.output.done,
    output:
        trials=f"{CALIBRATION}/trials/{{corpus}}.parquet",
    log:
        f"{RESULTS}/logs/run_trials/{{corpus}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "run_trials", "verifier", "seed", context=settings.select("calibration.corpora")
        ),
    script:
        "../scripts/run_trials.py"


rule fit_backend:
    """Fit the backend on all trials, and save the model."""
    input:
        **USABLE_TEXTS,
        front=rules.train_front.output.done,
        trials=trials_of_each_kind,
    output:
        done=MODEL,
        portable=f"{CALIBRATION}/portable.json",
        kinds=f"{CALIBRATION}/kinds.json",
    log:
        f"{RESULTS}/logs/model.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "fit_backend",
            "verifier",
            "seed",
            "min_tokens",
            more=calibration_contents,
            context={"corpus": CORPUS_NAME} | settings.select("calibration.imitations"),
            model=model_files("model"),
        ),
    script:
        "../scripts/fit_backend.py"


rule fit_grouping:
    """Fit how `cluster` weighs likeness and cuts a tree."""
    input:
        model=MODEL,
    output:
        grouping=f"{CALIBRATION}/grouping.json",
    log:
        f"{RESULTS}/logs/fit_grouping.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("fit_grouping", "seed", context=settings.select("calibration.corpora")),
    script:
        "../scripts/fit_grouping.py"
