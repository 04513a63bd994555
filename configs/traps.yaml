# The built-in English model on texts that were changed to mislead it. It follows kinds.yaml.
results_dir: results/traps
benchmark:
  methods: [builtin]
  designs:
    - {name: plain, corpora: &kinds [blogs, lists, coursework]}
    - {name: drafts, corpora: *kinds}
    - {name: lower_case, corpora: *kinds}
    - {name: no_marks, corpora: *kinds}
    - {name: code, corpora: *kinds}
    - {name: german, corpora: *kinds}
    - {name: quoted_mail, corpora: [lists]}
    - {name: reference_list, corpora: [coursework]}
    - {name: notice, corpora: [blogs]}
  cases: 200
  training_texts: 20
