# After ccat50.yaml: the poster's table on a random half, with BERT base fine-tuned.
#   snakemake attribution --configfile configs/ccat50.yaml configs/poster.yaml
results_dir: results/poster
attribution:
  variants: [whole, no_inter_sentence, semantic, syntactic, no_intra_sentence,
             tags_and_trees, pooled_tags]
  split:
    pool: true
  network:
    fine_tune: true
    fine_tune_epochs: 3
