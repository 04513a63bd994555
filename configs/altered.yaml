# The built-in English model on texts that a person or a chatbot imitated, disguised or polished.
results_dir: results/altered
corpora:
  imitated: {corpus: data/test/imitated, development: true}
  pastiches: data/test/pastiches
  disguised: data/test/disguised
  translated: data/test/translated
  polished: data/test/polished
benchmark:
  methods: [builtin]
  training_texts: 20
  resamples: 100
