# `segment`, with and without candidates. It follows kinds.yaml.
results_dir: results/segment
corpora:
  en-novels: data/test/en-novels.jsonl
  de-novels: data/test/de-novels.jsonl
  fr-novels: data/test/fr-novels.jsonl
  pl-novels: data/test/pl-novels.jsonl
  ru-novels: data/test/ru-novels.jsonl
  presidents: presidents
  pan24-easy: data/test/threads/easy
  pan24-medium: data/test/threads/medium
  pan24-hard: data/test/threads/hard
benchmark:
  designs:
    - {name: segment, corpora: [blogs], least_words: 300, cases: 400}
    - name: turns
      corpora: [books, en-novels, de-novels, fr-novels, pl-novels, ru-novels, presidents]
    - {name: rolling, corpora: [en-novels, books], cases: 40}
    - name: easy
      task: segment
      corpora: [pan24-easy]
      methods:
        - {method: builtin, name: "0.9", arguments: {prior: 0.9}}
        - {method: builtin, name: "0.5", arguments: {prior: 0.5}}
    - name: medium
      task: segment
      corpora: [pan24-medium]
      methods:
        - {method: builtin, name: "0.57", arguments: {prior: 0.57}}
        - {method: builtin, name: "0.5", arguments: {prior: 0.5}}
    - name: hard
      task: segment
      corpora: [pan24-hard]
      methods:
        - {method: builtin, name: "0.47", arguments: {prior: 0.47}}
        - {method: builtin, name: "0.5", arguments: {prior: 0.5}}
