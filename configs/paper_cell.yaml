# After paper.yaml: the paper's best architecture on each graph, once, on its whole budget.
# It takes a corpus with 15,732 training pairs, such as the blogs that the target `data` writes.
#   snakemake --configfile configs/paper.yaml configs/paper_cell.yaml
corpus: data/test/blogs.jsonl
results_dir: results/paper_cell
model: siamese
grid:
  seeds: 1
  convolutions: [LEConv]
  layers: [2]
  backbones: []
