# avgraph's workflow. Settings are in config.yaml, and all logic is in src/avgraph.

from snakemake.utils import min_version

min_version("9.0")


include: "workflow/rules/common.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/graphs.smk"
include: "workflow/rules/siamese.smk"
include: "workflow/rules/verifier.smk"
include: "workflow/rules/sequence.smk"
include: "workflow/rules/benchmark.smk"
include: "workflow/rules/comparison.smk"
include: "workflow/rules/attribution.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/ledger.smk"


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
        [training_data(kind).values() for kind in settings.grid.graphs],


rule model:
    """The model for `avgraph verify` and `avgraph predict`."""
    input:
        MODEL,


rule languages:
    """A verifier for each of `languages.corpora`, as the built-in ones are made."""
    input:
        rules.train_languages.output,


rule sequence:
    """The calibration of `avgraph segment`, as the built-in one is made."""
    input:
        rules.fit_sequence.output,


rule export:
    """Cells of the paper's grid as models for `avgraph predict`."""
    input:
        exports,


rule data:
    """The corpora that the built-in models are made and measured with."""
    input:
        rules.gather_data.output,


rule benchmark:
    """Every method on every corpus, under every design."""
    input:
        rules.report_benchmark.output,
        rules.join_report.output,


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
