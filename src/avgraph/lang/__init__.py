"""Prose becomes tokens, word classes and graphs, one language at a time."""
