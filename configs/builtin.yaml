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
sequence:
  threads: data/threads
  corpora:
    data/calibration/blogs.jsonl: {joined: 1100, turns: 16, posts: 60, candidates: 8}
    data/calibration/books.jsonl: {joined: 60, turns: 64, posts: 20, candidates: 16}
    data/calibration/congress.jsonl: {joined: 140, turns: 24, candidates: 2}
    data/calibration/courts.jsonl: {joined: 30, turns: 10}
    data/calibration/developers.jsonl: {joined: 40, posts: 30}
    data/calibration/gutenberg.jsonl: {joined: 60, turns: 48, posts: 20, candidates: 12}
    data/calibration/learners.jsonl: {joined: 60, turns: 8, candidates: 2}
    data/calibration/lists.jsonl: {joined: 60, posts: 50}
    data/calibration/magazine.jsonl: {joined: 40, turns: 8, candidates: 2}
    data/calibration/news.jsonl: {joined: 50, turns: 12}
    data/calibration/proposals.jsonl: {joined: 40, turns: 8}
    data/calibration/stackexchange.jsonl: {joined: 40, posts: 40}
