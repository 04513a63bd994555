# The peers and the paper's network, on the cases of english.yaml. It follows kinds.yaml.
results_dir: results/peers
benchmark:
  methods: [character_cosine, cosine_delta, impostors]
  designs: [plain, {name: network, corpora: [blogs, books, news], methods: [siamese]}]
  training_texts: 1000
