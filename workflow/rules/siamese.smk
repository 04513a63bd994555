# The paper's network: one job for each cell and seed, then one table of their scores.

RUNS = PLAN.folders()
ANY_RUN = "{kind}-{architecture}/seed{seed}"

# One rule trains any run alone, and each of the others several new runs in one process. They share
# their text, or Snakemake would later take those runs for the work of changed code.
TRAINERS = {"train_cell": (ANY_RUN, "{kind}", settings_of_run, [f"{RESULTS}/runs/{ANY_RUN}"])}
for number, shared in enumerate(PLAN.shared_jobs(on_gpu=GPUS > 0)):
    TRAINERS[f"train_cells_{number}"] = (f"together-{number}", *shared)


for trainer, (log_name, graph, run_settings, folders) in TRAINERS.items():

    rule:
        """Train a cell with a seed, and predict the validation and test pairs."""
        name:
            trainer
        input:
            **training_data(graph),
        output:
            **run_files(folders),
        log:
            f"{RESULTS}/logs/train_cell/{log_name}.log",
        wildcard_constraints:
            seed="[0-9]+",
        conda:
            "../../envs/avgraph.yaml"
        resources:
            gpu=GPUS,
            mem_mb=3000,
            runtime=min(180 * len(folders), 720),
        params:
            code=code_of("train_cell"),
            settings=run_settings,
            corpus=CORPUS_DIGEST,
        script:
            "../scripts/train_cell.py"


rule score_runs:
    """Write every metric of every run to one long table."""
    input:
        predictions=[f"{run}/predictions.parquet" for run in RUNS],
        settings=[f"{run}/settings.json" for run in RUNS],
    output:
        metrics=f"{RESULTS}/metrics.parquet",
    log:
        f"{RESULTS}/logs/score_runs.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        **uses("score_runs"),
    script:
        "../scripts/score_runs.py"


rule contrast_cells:
    """Give each cell an interval over authors, and test it against the best cell."""
    input:
        metrics=rules.score_runs.output.metrics,
        pairs=rules.split_pairs.output.pairs,
        documents=rules.read_corpus.output.documents,
    output:
        contrasts=f"{RESULTS}/contrasts.parquet",
    log:
        f"{RESULTS}/logs/contrast_cells.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        **uses("contrast_cells"),
    script:
        "../scripts/contrast_cells.py"


rule export_cell:
    """Save a cell's best run by validation as a model."""
    input:
        unpack(lambda wildcards: run_files(PLAN.exported(wildcards.cell))),
        classes=CLASSES,
    output:
        model=f"{RESULTS}/exports/{{cell}}/model.json",
        arrays=f"{RESULTS}/exports/{{cell}}/weights.safetensors",
    log:
        f"{RESULTS}/logs/export_cell/{{cell}}.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code_of("export_cell"),
        settings=lambda wildcards: recipes_of(wildcards.cell),
    script:
        "../scripts/export_cell.py"
