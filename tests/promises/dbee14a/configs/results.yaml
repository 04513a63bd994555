corpus: pan
grid:
  graphs: [short]
  seeds: 1
  convolutions: [LEConv]
  layers: [2]
  pool_layers: [2]
  class_layers: [2]
  share_process: false
training:
  epochs: 2
  learning_rate: [0.001, 0.01]
  widths: {convolution: 8, gate: 4, classifier: 4}
verifier: {network_steps: 2, folds: 2, features: 60, frequent_words: 30}
languages:
  corpora: {el: el.jsonl, nl: nl.jsonl}
  verifier: {network_steps: 0, folds: 2, features: 60, frequent_words: 30}
attribution:
  shards: 1
  variants: [whole]
  encoder: {name: encoder}
  tag_model: {width: 8, epochs: 1}
  network: {tree_width: 8, width: 8, epochs: 2}
comparison:
  methods: [cosine_delta, verifier]
  folds: 2
  pairs: 20
  resamples: 20
benchmark:
  methods: [cosine_delta]
  cases: 20
  resamples: 20
