# `cluster`, beside Cosine Delta. It follows kinds.yaml.
results_dir: results/cluster
corpora:
  de-novels: data/test/de-novels.jsonl
  ru-novels: data/test/ru-novels.jsonl
  pan17-english: data/test/pan17-en
  pan17-dutch: data/test/pan17-nl
  pan17-greek: data/test/pan17-gr
benchmark:
  designs:
    - {name: cluster, corpora: [blogs, books], methods: [builtin, cosine_delta], cases: 15}
    - name: novels
      task: cluster
      corpora: [de-novels, ru-novels]
      methods: [builtin, cosine_delta]
      known_texts: 3
      cases: 3
    - name: short
      task: cluster
      corpora: [pan17-english, pan17-dutch, pan17-greek]
      methods:
        - builtin
        - {method: builtin, name: builtin_told, arguments: {told: true}}
        - cosine_delta
