# The built-in models. Their card, in src/avgraph/models/builtin, says how to rebuild them.
corpus: data/open-english.jsonl
results_dir: results/builtin
verifier:
  features: 8000
  network_steps: 1500
  damped_directions: 60
  cohort: 80
  folds: 3
  max_texts: 40000
languages:
  corpora:
    cs: data/cs.jsonl
    de: data/de.jsonl
    es: data/es.jsonl
    fr: data/fr.jsonl
    hu: data/hu.jsonl
    it: data/it.jsonl
    pl: data/pl.jsonl
    pt: data/pt.jsonl
