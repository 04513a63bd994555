# Tables, figures and the report. Each target writes a section, and one rule joins them.

OWN_KINDS = [kind for kind in settings.grid.graphs if kind in settings.graph_kinds]


rule report_corpus:
    """Describe the corpus."""
    input:
        documents=rules.read_corpus.output.documents,
        notes=rules.read_corpus.output.notes,
    output:
        published(["corpus"], []),
        section=f"{RESULTS}/sections/corpus.html",
    log:
        f"{RESULTS}/logs/report_corpus.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("report_corpus", "language", "keep_all", more={"corpus": CORPUS_NAME}),
    script:
        "../scripts/report_corpus.py"


rule report_verification:
    """Write the paper's tables and figures."""
    input:
        model=MODEL,
        documents=rules.read_corpus.output.documents,
        pairs=rules.split_pairs.output.pairs,
        notes=rules.split_pairs.output.notes,
        metrics=rules.score_runs.output.metrics,
        contrasts=rules.contrast_cells.output.contrasts,
        predictions=rules.gather_runs.output.predictions,
        losses=rules.gather_runs.output.losses,
        attention=rules.read_out_best_cells.output.attention,
        own_nodes=graph_tables(OWN_KINDS, "nodes"),
        own_edges=graph_tables(OWN_KINDS, "edges"),
    output:
        published(
            ["table1", "table2", "table4", "cells"] + ["table3"] * bool(settings.grid.backbones),
            ["attended_tags", "losses", "grid", "roc"]
            + [f"graph_{kind}" for kind in ["short", "med", "full", *OWN_KINDS]],
        ),
        section=f"{RESULTS}/sections/verification.html",
    log:
        f"{RESULTS}/logs/report_verification.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order(
            "report_verification",
            "language",
            "seed",
            "min_tokens",
            "model",
            "split",
            "reduced_labels",
            "graph_kinds",
            "grid",
            "training",
            "verifier",
        ),
    script:
        "../scripts/report_verification.py"


rule report_comparison:
    """Write the comparison's tables and figures."""
    input:
        documents=rules.read_corpus.output.documents,
        lengths=f"{RESULTS}/tokens/plain/lengths.parquet",
        answers=rules.score_comparison.output.answers,
        estimates=rules.score_comparison.output.estimates,
        trials=rules.score_comparison.input.trials,
    output:
        published(
            [f"comparison{end}" for end in ("", "_differences", "_by_types", "_by_lengths")],
            ["comparison_roc", "reliability", "tippett"],
        ),
        section=f"{RESULTS}/sections/comparison.html",
    log:
        f"{RESULTS}/logs/report_comparison.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("report_comparison", "seed", "comparison", "verifier"),
    script:
        "../scripts/report_comparison.py"


rule report_benchmark:
    """Write the benchmark's tables and figures."""
    input:
        answers=benchmark_answers,
    output:
        benchmark_outputs(),
        section=f"{RESULTS}/sections/benchmark.html",
    log:
        f"{RESULTS}/logs/report_benchmark.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("report_benchmark", "seed", "benchmark.resamples", more=benchmark_settings),
    script:
        "../scripts/report_benchmark.py"


rule report_attribution:
    """Write the poster's tables, and the attribution figures."""
    input:
        documents=DATASET["documents"],
        split=DATASET["split"],
        notes=rules.split_texts.output.notes,
        parses=PARSES,
        metrics=rules.score_attribution.output.metrics,
        masked=f"{ATTRIBUTION}/tag_models/ordered/accuracy.json",
        tested=rules.build_attribution_model.output.tested,
        attention=f"{WHOLE_RUN}/attention.parquet",
    output:
        published(
            ["attribution", "attribution_published", "attribution_ablations", "pos_model"],
            ["dependency_tree", "confusion", "ablations", "attention"],
        ),
        section=f"{RESULTS}/sections/attribution.html",
    log:
        f"{RESULTS}/logs/report_attribution.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("report_attribution", "seed", "attribution"),
    script:
        "../scripts/report_attribution.py"


rule join_report:
    """Join the sections of these targets with those that other targets left."""
    input:
        sections=requested_sections,
    output:
        report=f"{RESULTS}/report.html",
    log:
        f"{RESULTS}/logs/join_report.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("join_report"),
    script:
        "../scripts/join_report.py"
