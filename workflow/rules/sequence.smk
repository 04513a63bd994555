# The calibration of `avgraph segment`, which ships beside the built-in models.


rule fit_sequence:
    """Make up texts with several hands, read them with the built-in models, and fit on them."""
    output:
        fitted=f"{RESULTS}/sequence/sequence.json",
    log:
        f"{RESULTS}/logs/fit_sequence.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("fit_sequence", "sequence", "seed", more=sequence_contents),
    script:
        "../scripts/fit_sequence.py"
