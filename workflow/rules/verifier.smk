# The saved model: avgraph's own verifier, or the paper's best cell.

USABLE_TEXTS = {
    "documents": rules.read_corpus.output.documents,
    "origins": rules.read_corpus.output.origins,
    "lengths": f"{RESULTS}/tokens/plain/lengths.parquet",
}

if settings.model == "verifier":

    rule train_verifier:
        """Train and calibrate avgraph's own verifier on all of `corpus`."""
        input:
            **USABLE_TEXTS,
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
            **uses("save_best_cell", "training", "reduced_labels", "min_tokens"),
        script:
            "../scripts/save_best_cell.py"
