# The paper's network: one job for each cell and seed, then one table of their scores.

RUNS = PLAN.folders()


rule train_cell:
    """Train one cell with one seed, and predict the validation and test pairs."""
    input:
        **training_data("{kind}"),
    output:
        **run_files([f"{RESULTS}/runs/{{kind}}-{{architecture}}/seed{{seed}}"]),
    log:
        f"{RESULTS}/logs/train_cell/{{kind}}-{{architecture}}/seed{{seed}}.log",
    wildcard_constraints:
        seed="[0-9]+",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        gpu=GPUS,
        mem_mb=3000,
        runtime=180,
    params:
        code=code_of("train_cell"),
        settings=lambda wildcards: PLAN.params(f"{wildcards.kind}-{wildcards.architecture}"),
        corpus=CORPUS_DIGEST,
    script:
        "../scripts/train_cell.py"


for number, (graph, shared_settings, new_runs) in enumerate(PLAN.shared_jobs(on_gpu=GPUS > 0)):
    if new_runs:

        rule:
            """Train several new runs in one process."""
            name:
                f"train_cells_{number}"
            input:
                **training_data(graph),
            output:
                **run_files(new_runs),
            log:
                f"{RESULTS}/logs/train_cell/together-{number}.log",
            conda:
                "../../envs/avgraph.yaml"
            resources:
                gpu=GPUS,
                mem_mb=3000,
                runtime=720,
            params:
                code=code_of("train_cell"),
                settings=shared_settings,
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
