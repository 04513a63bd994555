# The paper's network: one job for each cell and seed, then one table of their scores.

RUN = "runs/{cell}/seed{seed}"
PREDICTIONS = predictions_of(PLAN.runs())


wildcard_constraints:
    cell="[^/]+",
    seed="[0-9]+",


rule train_cell:
    """Train a cell with a seed, unless its weights are there, and predict the held-out pairs."""
    input:
        unpack(data_of_run),
    output:
        predictions=f"{RESULTS}/{RUN}/predictions.parquet",
    log:
        f"{RESULTS}/logs/train_cell/{{cell}}/seed{{seed}}.log",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        gpu=GPUS,
    params:
        order=order(
            "train_cell",
            "min_tokens",
            more=settings_of_run,
            context={"corpus_digest": CORPUS.digest},
            weights=[
                f"{RUN}/weights.safetensors",
                f"{RUN}/settings.json",
                f"{RUN}/losses.parquet",
            ],
        ),
    script:
        "../scripts/train_cell.py"


rule score_runs:
    """Write every metric of every run to one long table."""
    input:
        predictions=PREDICTIONS,
    output:
        metrics=f"{RESULTS}/metrics.parquet",
    log:
        f"{RESULTS}/logs/score_runs.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("score_runs"),
    script:
        "../scripts/score_runs.py"


rule gather_runs:
    """Write every run's predictions to one table, and every run's losses to another."""
    input:
        metrics=rules.score_runs.output.metrics,
        runs=PREDICTIONS,
        documents=rules.read_corpus.output.documents,
        lengths=f"{RESULTS}/tokens/paper/lengths.parquet",
    output:
        predictions=f"{RESULTS}/predictions.parquet",
        losses=f"{RESULTS}/losses.parquet",
    log:
        f"{RESULTS}/logs/gather_runs.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("gather_runs"),
    script:
        "../scripts/gather_runs.py"


rule read_out_best_cells:
    """Write the vectors and attention weights of each graph's best cell."""
    input:
        metrics=rules.score_runs.output.metrics,
        runs=PREDICTIONS,
        pairs=rules.split_pairs.output.pairs,
        nodes=graph_tables(settings.grid.graphs, "nodes"),
        edges=graph_tables(settings.grid.graphs, "edges"),
    output:
        vectors=f"{RESULTS}/vectors.parquet",
        attention=f"{RESULTS}/attention.parquet",
    log:
        f"{RESULTS}/logs/read_out_best_cells.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("read_out_best_cells"),
    script:
        "../scripts/read_out_best_cells.py"


rule contrast_cells:
    """Give each cell an interval over authors, and test it against the best cell."""
    input:
        metrics=rules.score_runs.output.metrics,
        predictions=PREDICTIONS,
        documents=rules.read_corpus.output.documents,
    output:
        contrasts=f"{RESULTS}/contrasts.parquet",
    log:
        f"{RESULTS}/logs/contrast_cells.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("contrast_cells"),
    script:
        "../scripts/contrast_cells.py"


rule export_cell:
    """Save a cell's best run by validation as a model."""
    input:
        predictions=exported_runs,
        classes=CLASSES,
    output:
        done=f"{RESULTS}/provenance/export_cell/{{cell}}.done",
    log:
        f"{RESULTS}/logs/export_cell/{{cell}}.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "export_cell",
            "min_tokens",
            more=lambda wildcards: recipes(wildcards.cell),
            model=model_files("exports/{cell}"),
        ),
    script:
        "../scripts/export_cell.py"
