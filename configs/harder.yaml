# The built-in English model in harder cases. It follows kinds.yaml.
results_dir: results/harder
benchmark:
  methods: [builtin]
  designs: [plain, one_known, short, same_subject, wrong_reference]
  cases: 300
  training_texts: 400
