# After poster.yaml: all five rows of the poster's table, with a small encoder fine-tuned.
#   snakemake attribution --configfile configs/ccat50.yaml configs/poster.yaml configs/poster_rows.yaml
results_dir: results/poster_rows
attribution:
  variants: [whole, no_inter_sentence, semantic, syntactic, no_intra_sentence]
  encoder:
    name: sentence-transformers/all-MiniLM-L6-v2
