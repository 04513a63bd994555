# The paper's network: one job for each cell and seed, then one table of their scores.

RUN = f"{RESULTS}/runs/{{kind}}-{{architecture}}/seed{{seed}}"
RUNS = [
    f"{RESULTS}/runs/{cell.name}/seed{settings.seed + offset}"
    for cell in settings.grid.cells()
    for offset in range(settings.grid.seeds)
]


rule train_cell:
    """Train one cell with one seed, and predict the validation and test pairs."""
    input:
        nodes=rules.build_graphs.output.nodes,
        edges=rules.build_graphs.output.edges,
        pairs=rules.split_pairs.output.pairs,
        lengths=f"{RESULTS}/tokens/paper/lengths.parquet",
    output:
        weights=f"{RUN}/weights.safetensors",
        settings=f"{RUN}/settings.json",
        losses=f"{RUN}/losses.parquet",
        predictions=f"{RUN}/predictions.parquet",
    log:
        f"{RESULTS}/logs/train_cell/{{kind}}-{{architecture}}/seed{{seed}}.log",
    wildcard_constraints:
        kind="short|med|full",
        seed="[0-9]+",
    conda:
        "../../envs/avgraph.yaml"
    resources:
        gpu=GPUS,
        mem_mb=3000,
        runtime=180,
    params:
        **uses("train_cell", "training", "min_tokens", "device"),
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
