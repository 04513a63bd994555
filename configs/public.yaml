# Public corpora alone. docs/results.md says where to get them.
results_dir: results/public
corpora:
  presidents: presidents
  ccat50:
    corpus: data/archives/c50/C50test
    development: true
    note: half of its authors calibrated the built-in model
  pan14-en-essays:
    corpus: data/archives/pan14-train/en_essays
    development: true
    note: its writers overlap the built-in model's calibration
  pan14-en-novels: data/archives/pan14-train/en_novels
  pan14-nl-essays: data/archives/pan14-train/du_essays
  pan14-nl-reviews: data/archives/pan14-train/du_reviews
  pan14-el-articles: data/archives/pan14-train/gr_articles
  pan14-es-articles: data/archives/pan14-train/sp_articles
benchmark:
  methods: [character_cosine, cosine_delta, builtin, builtin_reference]
  training_texts: 1000
  resamples: 100
