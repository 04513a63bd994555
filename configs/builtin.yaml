# The built-in models. Their card, in src/avgraph/models/builtin, says how to rebuild them.
corpus: data/training/en.jsonl
results_dir: results/builtin
verifier:
  features: 8000
  network_steps: 2500
  damped_directions: 64
  cohort: 80
  sittings: 7
  hidden_units: 6
  outliers: 0.05
  max_texts: 40000
calibration:
  corpora: data/calibration
  imitations: data/imitations
languages:
  corpora:
    cs: data/training/cs.jsonl
    de: data/training/de.jsonl
    es: data/training/es.jsonl
    fr: data/training/fr.jsonl
    hu: data/training/hu.jsonl
    it: data/training/it.jsonl
    pl: data/training/pl.jsonl
    pt: data/training/pt.jsonl
