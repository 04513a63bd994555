# The English development kinds, which the target `data` writes. Give this before another overlay.
corpora:
  blogs: {corpus: data/test/blogs.jsonl, development: true}
  books: {corpus: data/test/books.jsonl, development: true}
  lists: {corpus: data/test/lists.jsonl, development: true}
  news: {corpus: data/test/news.jsonl, development: true}
  chat: {corpus: data/test/chat.jsonl, development: true}
  abstracts: {corpus: data/test/abstracts.jsonl, development: true}
  coursework: {corpus: data/test/coursework.jsonl, development: true}
  developers: {corpus: data/test/developers.jsonl, development: true}
  learners: {corpus: data/test/learners.jsonl, development: true}
benchmark:
  resamples: 100
