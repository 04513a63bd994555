# avgraph's settings, at their defaults. Delete any line to keep its default.
# Change one and run again: only what depends on it is redone.

corpus: presidents # or a path: a PAN folder, a table of documents, or author folders
test_corpus: null # a second corpus that is the test set; null splits `corpus`
columns: {} # a table's own names for its columns, such as {author: writer, text: body}
language: en # of the corpus: the ISO 639-1 code of any language that is written with spaces
results_dir: results
keep_all: false # true keeps quoted mail, reference lists and the like in a folder's texts
tag_all: false # true tags every text of a corpus over 100 MB, and not only those in a pair
seed: 0
device: auto # auto, cpu or cuda
min_tokens: 20 # a shorter text is not trained on, and gets no answer
model: verifier # what the target `model` saves: verifier, or siamese for the grid's best cell
export: best # what the target `export` saves: best, or cells such as med-TAGConv-L2-pool2-class2

# ---- The Siamese paper: the default target. configs/paper.yaml is its whole protocol. ----

split:
  seed: null # null follows `seed`; a number keeps the split while `seed` changes
  # Each part is a list of names, or a share of the other authors, which gets two or more.
  authors: {train: 22, validation: 7, test: 9}
  max_pairs: {train: 2048, validation: 754, test: 1070} # upper limits, half of each class
  same_type_pairs: false # true also draws pairs whose texts have one discourse type
  match_negatives: false # true gives each same-author pair a negative of the same two types
  pairs: null # a table of pairs that is the whole split, in place of all the above

reduced_labels: # the tags whose words merge into one node
  short: all
  med: [JJ, JJR, JJS, NN, NNS, NNP, NNPS, RB, RBR, RBS, VB, VBD, VBG, VBN, VBP, VBZ,
        CD, FW, LS, SYM, $OTHER]
  full: []

# Your own kinds, for `grid.graphs`. For example: wide: {reduced_labels: med, window: 3},
# nouns: {reduced_labels: [NN, NNS]}, syntax: {reduced_labels: short, edges: dependency}
graph_kinds: {}

grid:
  graphs: [short, med, full]
  seeds: 2 # each cell is trained with seed, seed + 1, ...
  # Table 2: each convolution at each depth
  convolutions: [LEConv, GraphConv, TAGConv] # any of PyG's, or your own as module:Class
  layers: [2, 4]
  # Table 3: each backbone with each depth of pooling gate and of classifier
  backbones:
    - {convolution: LEConv, layers: 2}
  pool_layers: [2, 4]
  class_layers: [2, 4]

training: # a list for any of these makes it an axis of the grid
  epochs: 8
  patience: 3 # stop after so many epochs without a lower validation loss; null never stops
  batch_size: 64 # pairs
  learning_rate: 0.001
  edge_scale: 30 # multiplies edge weights, so that messages count from the start; the paper has 1
  widths: {convolution: 64, gate: 32, classifier: 64}

# ---- avgraph's own verifier: the targets `model` and `comparison`. ----

verifier:
  views: [graph, phrases, words, characters, punctuation, openings]
  frequent_words: 300 # keep their identity in `phrases`; other words become their tags
  features: 10000 # at most, in each view
  network_steps: 60 # of training the graph network; 0 leaves the linear encoder alone
  author_weighting: 15 # how freely each feature gets a weight of its own; 0 is off
  damped_directions: 40 # in which one author's texts vary
  cohort: 100 # main directions of the training texts, in which likeness is weighed apart
  folds: 5 # of authors, held out in turn to calibrate
  sittings: 3 # how many trials calibrate it: about 40 times this, times the root of the authors
  hidden_units: 0 # in each of the calibration's networks; 0 is linear, which suits few authors
  outliers: 0.1 # the share of any kind's trials that may be declined as unlike the rest
  max_texts: 3000 # a larger corpus is sampled, which bounds time and memory

calibration: # by other authors than `corpus`'s, in place of its folds
  corpora: null # a folder of .jsonl tables, one for each kind of text
  imitations: null # PAN problems, in which a text by another writer is an imitation

languages: # the target `languages`: a verifier for each, with one calibration for all
  corpora: {} # CODE: PATH
  verifier: {views: [graph, phrases, words, characters, punctuation, openings],
             frequent_words: 300, features: 5000, network_steps: 0, author_weighting: 15,
             damped_directions: 16, cohort: 10, folds: 4, sittings: 2, hidden_units: 3,
             outliers: 0.05, max_texts: 3000}

sequence: # the target `sequence`: the calibration of `avgraph segment`, with the built-in models
  # How many texts to make up from each, as PATH: {language: en, joined: 0, turns: 0, long_turns: 0,
  # improvised: 0, posts: 0, candidates: 0}
  corpora: {}
  threads: null # a folder of folders of PAN's problems of style change

comparison:
  methods: [constant, character_cosine, compression, cosine_delta, impostors, lambdag,
            siamese, linear_graph, graph_network, verifier]
  folds: 4
  pairs: 2000 # in each fold
  slow_pairs: 40 # of those, for LambdaG, which takes seconds a pair
  resamples: 300 # groups of authors at most, left out in turn for the intervals

# ---- The target `benchmark`: every method on every corpus, under every design. ----

# NAME: PATH, or NAME: {corpus: PATH, test_corpus: PATH, columns: {}, development: true, note: TEXT}
corpora: {} # if empty, `corpus`
benchmark:
  # Also those of `comparison`, builtin_named, any cell, a Hugging Face encoder as OWNER/NAME, and
  # your own as module:Class. With more: {method: NAME, name: ROW, arguments: {}, gpu: true}
  methods: [character_cosine, compression, cosine_delta, impostors, siamese,
            builtin, builtin_reference]
  # Also one_known, short, same_subject, left_out, wrong_reference, the traps, screen, attribute,
  # segment, turns, rolling and cluster, or your own:
  # {name: learning, curve: {training_texts: [100, 300, 1000]}}
  designs: [plain]
  cases: 600 # drawn from a corpus that gives none of its own
  known_texts: 3 # at most, in a drawn case
  training_texts: 2000 # at most, in each fold
  repeats: 1 # splits of the authors, each with so many cases
  resamples: 300 # groups of authors at most, left out in turn for the intervals
development_data: null # for the target `data`: the folder of our own corpora

# ---- The poster: the target `attribution`. configs/ccat50.yaml is its corpus and encoder. ----

attribution:
  seeds: 1
  shards: 8 # jobs that share the parsing and the encoding
  # Also tags_and_trees and pooled_tags, which show where the syntactic half's accuracy comes from
  variants: [whole, no_inter_sentence, semantic, syntactic, no_intra_sentence, no_word_order,
             no_word_length, no_word_frequency, no_dependency_type, no_sentence_order]
  split:
    validation: 0.15 # of each author's training texts
    test: 0.2 # of each author's texts, unless `test_corpus` is the test set
    pool: false # true joins `corpus` and `test_corpus`, and draws the test texts at random
  encoder:
    name: sentence-transformers/all-MiniLM-L6-v2 # a Hugging Face name, or a folder
    precision: float32 # or bfloat16, which is faster where the processor or GPU has it
  tag_model: # the POS language model
    width: 64
    layers: 2
    window: 64 # words; a longer sentence is read in windows
    epochs: 3
    learning_rate: 0.003
  network:
    tree_width: 64
    tree_layers: 2
    width: 192 # of a sentence, in self-attention
    window: 64 # sentences; a longer text is read in windows
    dropout: 0.2
    epochs: 20
    batch_size: 16 # texts
    learning_rate: 0.003
    fine_tune: false # true first trains the encoder within the whole network, as the poster does
    fine_tune_epochs: null # of that; null follows `epochs`
    fine_tune_learning_rate: 2.0e-5
