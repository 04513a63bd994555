# The whole protocol of Martínez-Galicia et al. (2022): 81 cells, 3 seeds, 100 epochs.
# Add your copy of PAN 2022 with `--config corpus=PATH`.
#
# Table 1 will not equal the paper's, for three reasons.
# - The paper does not name the authors of each part. If you learn them, list them in `authors`.
# - It has 7,866 same-author training pairs, all said to cross types. With the texts per author in
#   its authors' log, at most 7,272 such pairs exist: their code keeps some of one type. On a
#   stand-in with those counts, these settings gave 11,142 of the 15,732 pairs.
#   `same_type_pairs: true` admits the others.
# - Its test set has 532 positives in 1,070. Ours is always even.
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
