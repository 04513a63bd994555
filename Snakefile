# avgraph's workflow. Settings are in config.yaml, and all logic is in src/avgraph.

import os

from snakemake.utils import min_version

min_version("9.0")


configfile: os.path.join(workflow.basedir, "config.yaml")


if os.path.exists("config.yaml"):

    configfile: "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/graphs.smk"
include: "workflow/rules/siamese.smk"
include: "workflow/rules/verifier.smk"
include: "workflow/rules/comparison.smk"
include: "workflow/rules/attribution.smk"
include: "workflow/rules/report.smk"


rule all:
    """The paper's tables and figures, the model and the report."""
    default_target: True
    input:
        rules.report_verification.output,
        rules.join_report.output,


rule prepare:
    """Stop before training: documents, pairs, tokens and graphs."""
    input:
        rules.split_pairs.output,
        expand(rules.build_graphs.output, kind=settings.grid.graphs),


rule model:
    """The model for `avgraph verify` and `avgraph predict`."""
    input:
        f"{RESULTS}/model",


rule comparison:
    """The verifier beside other methods, on folds of unseen authors."""
    input:
        rules.report_comparison.output,
        rules.join_report.output,


rule attribution:
    """The poster's tables and figures, and the model for `avgraph attribute`."""
    input:
        rules.report_attribution.output,
        rules.join_report.output,
        rules.build_attribution_model.output,
