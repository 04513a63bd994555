# avgraph's settings, at their defaults. Delete any line to keep its default.
# Change one and run again: only what depends on it is redone.

corpus: presidents # or a path: a PAN folder, a table of documents, or author folders
test_corpus: null # a second corpus that is the test set; null splits `corpus`
results_dir: results
seed: 0
device: auto # auto, cpu or cuda
min_tokens: 20 # a shorter text is not trained on, and gets no answer
model: verifier # what the target `model` saves: verifier, or siamese for the paper's best cell

# ---- The Siamese paper: the default target. configs/paper.yaml is its whole protocol. ----

split:
  authors: {train: 47, validation: 4, test: 5} # shares; each part gets two authors or more
  max_pairs: {train: 1024, validation: 754, test: 1070} # upper limits, half of each class

reduced_labels: # the tags whose words merge into one node
  short: all
  med: [JJ, JJR, JJS, NN, NNS, NNP, NNPS, RB, RBR, RBS, VB, VBD, VBG, VBN, VBP, VBZ,
        CD, FW, LS, SYM, $OTHER]
  full: []

grid:
  graphs: [short, med, full]
  seeds: 2 # each cell is trained with seed, seed + 1, ...
  # Table 2: each convolution at each depth
  convolutions: [LEConv, GraphConv, TAGConv]
  layers: [2, 4]
  # Table 3: each backbone with each depth of pooling gate and of classifier
  backbones:
    - {convolution: LEConv, layers: 2}
  pool_layers: [2, 4]
  class_layers: [2, 4]

training:
  epochs: 20
  patience: 3 # stop after so many epochs without a lower validation loss; null never stops
  batch_size: 64 # pairs
  learning_rate: 0.001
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
  folds: 5 # of authors, or of whole kinds of text, held out in turn to calibrate
  max_texts: 3000 # a larger corpus is sampled, which bounds time and memory

comparison:
  methods: [constant, character_cosine, compression, cosine_delta, impostors, lambdag,
            siamese, linear_graph, graph_network, verifier]
  folds: 4
  pairs: 2000 # in each fold
  slow_pairs: 40 # of those, for LambdaG, which takes seconds a pair
  resamples: 300 # of authors, for the intervals

# ---- The poster: the target `attribution`. configs/ccat50.yaml is its corpus and encoder. ----

attribution:
  seeds: 1
  shards: 8 # jobs that share the parsing and the encoding
  variants: [whole, no_inter_sentence, semantic, syntactic, no_intra_sentence, no_word_order,
             no_word_length, no_word_frequency, no_dependency_type, no_sentence_order]
  split:
    validation: 0.15 # of each author's training texts
    test: 0.2 # of each author's texts, unless `test_corpus` is the test set
    pool: false # true joins `corpus` and `test_corpus`, and draws the test texts at random
  encoder:
    name: sentence-transformers/all-MiniLM-L6-v2 # a Hugging Face name, or a folder
    precision: float32 # or bfloat16, for frozen vectors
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
    fine_tune: false # true trains the encoder too, as the poster does; that needs a GPU
    fine_tune_learning_rate: 2.0e-5
