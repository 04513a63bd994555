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
    data/calibration/blogs.jsonl: {joined: 3600, turns: 48, posts: 60, candidates: 8}
    data/calibration/books.jsonl:
      {joined: 100, turns: 200, long_turns: 64, posts: 20, candidates: 24}
    data/calibration/congress.jsonl: {joined: 140, turns: 64, long_turns: 40, candidates: 4}
    data/calibration/courts.jsonl: {joined: 30, turns: 16, long_turns: 8}
    data/calibration/developers.jsonl: {joined: 60, posts: 30}
    data/calibration/gutenberg.jsonl:
      {joined: 100, turns: 96, long_turns: 24, posts: 20, candidates: 14}
    data/calibration/learners.jsonl: {joined: 60, turns: 8, candidates: 2}
    data/calibration/lists.jsonl: {joined: 100, posts: 50}
    data/calibration/magazine.jsonl: {joined: 40, turns: 16, candidates: 2}
    data/calibration/news.jsonl: {joined: 50, turns: 32, long_turns: 16}
    data/calibration/proposals.jsonl: {joined: 40, turns: 16}
    data/calibration/stackexchange.jsonl: {joined: 60, posts: 40}
    data/novels.jsonl: {turns: 64, long_turns: 24, improvised: 32, candidates: 16}
    # These counts are for each half of the authors, but `improvised` is for all.
    data/training/cs.jsonl: {language: cs, joined: 10, turns: 12, improvised: 16}
    data/training/de.jsonl: {language: de, joined: 20, turns: 24, improvised: 24}
    data/training/es.jsonl: {language: es, joined: 20, turns: 16, improvised: 16}
    data/training/fr.jsonl: {language: fr, joined: 20, turns: 16, improvised: 16}
    data/training/hu.jsonl: {language: hu, joined: 10, turns: 12, improvised: 16}
    data/training/it.jsonl: {language: it, joined: 10, turns: 12}
    data/training/pl.jsonl: {language: pl, joined: 20, turns: 24, improvised: 24}
    data/training/pt.jsonl: {language: pt, joined: 20, turns: 16, improvised: 16}
