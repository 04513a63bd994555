# The built-in English model. Its card, in src/avgraph/models/builtin, says how to rebuild it.
corpus: data/open-english.jsonl
results_dir: results/builtin
verifier:
  features: 8000
  network_steps: 1500
  damped_directions: 60
  cohort: 80
  folds: 3
  max_texts: 40000
