# The built-in English model, with and without a reference. It follows kinds.yaml.
results_dir: results/english
benchmark:
  methods: [builtin, builtin_reference, builtin_named]
  training_texts: 400
