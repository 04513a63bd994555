# CCAT50 with its official split. docs/corpora.md says where to get it.
# For a random half of all its texts, add `--config 'attribution={split: {pool: true}}'`.
corpus: C50/C50train
test_corpus: C50/C50test
keep_all: true # the articles as others read them
attribution:
  split:
    test: 0.5
  encoder:
    name: google-bert/bert-base-cased
    precision: bfloat16 # twice as fast on GPUs and recent processors; on older ones use float32
