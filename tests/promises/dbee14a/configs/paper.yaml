# The whole protocol of Martínez-Galicia et al. (2022): 81 cells, 3 seeds, 100 epochs.
# Add your copy of PAN 2022 with `--config corpus=PATH`.
split:
  authors: {train: 47, validation: 4, test: 5}
  max_pairs: {train: 15732, validation: 754, test: 1070}
grid:
  graphs: [short, med, full]
  seeds: 3
  convolutions: [LEConv, GraphConv, TAGConv]
  layers: [2, 4, 6, 8]
  backbones:
    - {convolution: TAGConv, layers: 2}
    - {convolution: LEConv, layers: 2}
    - {convolution: LEConv, layers: 4}
  pool_layers: [2, 4, 6]
  class_layers: [2, 4]
training:
  epochs: 100
  patience: null
  batch_size: 256
  learning_rate: 0.001
  edge_scale: 1
