# The saved model: avgraph's own verifier, or the paper's best cell.

USABLE_TEXTS = {
    "documents": rules.read_corpus.output.documents,
    "origins": rules.read_corpus.output.origins,
    "lengths": lengths_of_all("plain"),
}
# Snakemake does not look inside a folder, so it would not miss a file that is lost from one.
MODEL_FILES = {
    "model": f"{RESULTS}/model/model.json",
    "arrays": f"{RESULTS}/model/weights.safetensors",
}

if settings.model == "verifier":

    rule train_verifier:
        """Train and calibrate avgraph's own verifier on all of `corpus`."""
        input:
            **USABLE_TEXTS,
        output:
            **MODEL_FILES,
        log:
            f"{RESULTS}/logs/train_verifier.log",
        priority: 1  # the longest job starts first
        conda:
            "../../envs/avgraph.yaml"
        resources:
            mem_mb=6000,
            runtime=60,
        params:
            **uses("train_verifier", "verifier", "corpus", "language", "seed", "min_tokens"),
        script:
            "../scripts/train_verifier.py"

else:

    use rule export_cell as save_best_cell with:
        input:
            **run_files(RUNS),
            classes=CLASSES,
        output:
            **MODEL_FILES,
        log:
            f"{RESULTS}/logs/save_best_cell.log",
        params:
            code=code_of("export_cell"),
            settings=recipes_of("best"),


rule train_languages:
    """Train a verifier for each language, with one calibration for all."""
    output:
        models=directory(f"{RESULTS}/languages"),
    log:
        f"{RESULTS}/logs/train_languages.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=6000,
        runtime=60,
    params:
        code=code_of("train_languages"),
        settings=language_corpora,
    script:
        "../scripts/train_languages.py"
