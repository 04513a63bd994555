# The leaderboard of docs/results.md. benchmarks/gather.py writes these corpora.
results_dir: results/leaders
corpora:
  blogs: data/blogs.jsonl
  lists: data/lists.jsonl
  books: data/books.jsonl
  news: data/news.jsonl
  students: data/pan14-essays
  pan14-en-novels: data/pan14-train/en_novels
  pan14-nl-essays: data/pan14-train/du_essays
  pan14-nl-reviews: data/pan14-train/du_reviews
  pan14-el-articles: data/pan14-train/gr_articles
  pan14-es-articles: data/pan14-train/sp_articles
benchmark:
  methods: [character_cosine, cosine_delta, impostors, siamese, builtin, builtin_reference]
  training_texts: 1000
