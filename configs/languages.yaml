# The built-in models of the other languages, and languages that have none.
results_dir: results/other-languages
corpora:
  cs-novels: {corpus: data/test/cs-novels.jsonl, development: true}
  de-novels: {corpus: data/test/de-novels.jsonl, development: true}
  es-novels: {corpus: data/test/es-novels.jsonl, development: true}
  fr-novels: {corpus: data/test/fr-novels.jsonl, development: true}
  hu-novels: {corpus: data/test/hu-novels.jsonl, development: true}
  it-novels: {corpus: data/test/it-novels.jsonl, development: true}
  pl-novels: {corpus: data/test/pl-novels.jsonl, development: true}
  pt-novels: {corpus: data/test/pt-novels.jsonl, development: true}
  de-speeches: {corpus: data/test/de-speeches.jsonl, development: true}
  es-speeches: {corpus: data/test/es-speeches.jsonl, development: true}
  fr-speeches: {corpus: data/test/fr-speeches.jsonl, development: true}
  pl-speeches: {corpus: data/test/pl-speeches.jsonl, development: true}
  pt-speeches: {corpus: data/test/pt-speeches.jsonl, development: true}
  es-essays: {corpus: data/test/es-essays.jsonl, development: true}
  pt-blogs: {corpus: data/test/pt-blogs.jsonl, development: true}
  nl-students: {corpus: data/test/nl-students.jsonl, development: true}
  ru-novels: {corpus: data/test/ru-novels.jsonl, development: true}
  ru-articles: {corpus: data/test/ru-articles.jsonl, development: true}
benchmark:
  methods: [builtin, builtin_reference]
  designs:
    - name: novels
      corpora: [cs-novels, de-novels, es-novels, fr-novels, hu-novels, it-novels,
                pl-novels, pt-novels]
      methods: [builtin]
      cases: 200
    - name: modern
      corpora: [de-speeches, es-speeches, fr-speeches, pl-speeches, pt-speeches,
                es-essays, pt-blogs]
    - name: no_model
      corpora: [nl-students, ru-novels, ru-articles]
      methods: [builtin_reference]
  cases: 300
  training_texts: 400
  resamples: 100
