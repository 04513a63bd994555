# After paper.yaml: its 81 cells and 3 seeds on a small budget, which the default corpus can meet.
#   snakemake --configfile configs/paper.yaml configs/paper_grid.yaml
results_dir: results/paper_grid
model: siamese
split:
  authors: {train: 22, validation: 7, test: 9}
  max_pairs: {train: 2048, validation: 754, test: 1070}
training:
  epochs: 8
  patience: 3
  batch_size: 64
  edge_scale: 30 # with the paper's 1, messages are too faint to count within so few steps
