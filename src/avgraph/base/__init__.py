"""Errors, files, progress and the cache: what every stage uses."""
