# After ccat50.yaml: the poster's whole network, with BERT base fine-tuned, on a random half.
#   snakemake attribution --configfile configs/ccat50.yaml configs/poster.yaml
results_dir: results/poster
attribution:
  variants: [whole]
  split:
    pool: true
  network:
    fine_tune: true
    fine_tune_epochs: 3
