# `screen`, `attribute` and `segment`. It follows kinds.yaml.
results_dir: results/questions
corpora:
  pan24-easy: data/archives/style-change/easy
  pan24-medium: data/archives/style-change/medium
  pan24-hard: data/archives/style-change/hard
benchmark:
  designs:
    - {name: screen, corpora: [blogs, news, learners], cases: 10}
    - {name: attribute, corpora: [blogs, news, books], cases: 30}
    - {name: segment, corpora: [blogs], least_words: 300}
    - name: style_change
      task: segment
      corpora: [pan24-easy, pan24-medium, pan24-hard]
      methods: [builtin, character_cosine]
      cases: 200
