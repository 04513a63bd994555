# Do the three graphs differ, where there is enough to learn from? docs/results.md has the answer.
corpus: data/test/blogs.jsonl
results_dir: results/blogs
model: siamese
split:
  authors: {train: 8, validation: 1, test: 1}
  max_pairs: {train: 40000, validation: 2000, test: 4000}
grid:
  seeds: 3
  convolutions: [LEConv]
  layers: [2]
  backbones: []
training:
  epochs: 3
  batch_size: 128
  learning_rate: 0.003
