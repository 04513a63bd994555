# The saved model: avgraph's own verifier, or the grid's best cell.

USABLE_TEXTS = {
    "documents": rules.read_corpus.output.documents,
    "origins": rules.read_corpus.output.origins,
    "lengths": lengths_of_all("plain"),
}
MODEL = f"{RESULTS}/provenance/model.done"

if settings.model == "verifier" and settings.calibration.corpora:

    include: "calibration.smk"

elif settings.model == "verifier":

    rule train_verifier:
        """Train and calibrate avgraph's own verifier on all of `corpus`."""
        input:
            **USABLE_TEXTS,
        output:
            done=MODEL,
        log:
            f"{RESULTS}/logs/model.log",
        priority: 1  # the longest job starts first
        conda:
            "../../envs/avgraph.yaml"
        params:
            order=order(
                "train_verifier",
                "verifier",
                "language",
                "seed",
                "min_tokens",
                context={"corpus": CORPUS_NAME},
                model=model_files("model"),
            ),
        script:
            "../scripts/train_verifier.py"

else:

    use rule export_cell as save_best_cell with:
        input:
            predictions=PREDICTIONS,
            classes=CLASSES,
        output:
            done=MODEL,
        log:
            f"{RESULTS}/logs/model.log",
        params:
            order=order(
                "export_cell", "min_tokens", more=recipes("best"), model=model_files("model")
            ),


rule train_languages:
    """Train a verifier for each language, with one calibration for all."""
    output:
        done=f"{RESULTS}/provenance/train_languages.done",
    log:
        f"{RESULTS}/logs/train_languages.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "train_languages",
            "languages.verifier",
            "seed",
            "min_tokens",
            more=language_corpora,
            context=settings.select("languages.corpora"),
            model=model_files(*(f"languages/{code}" for code in settings.languages.corpora)),
        ),
    script:
        "../scripts/train_languages.py"
