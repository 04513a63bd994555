# `screen` and `attribute`. It follows kinds.yaml.
results_dir: results/questions
benchmark:
  designs:
    - {name: screen, corpora: [blogs, news, learners], cases: 10}
    - {name: attribute, corpora: [blogs, news, books], cases: 30}
