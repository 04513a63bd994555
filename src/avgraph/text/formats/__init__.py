"""One reader for each family of files. Each is imported when a file needs it."""
