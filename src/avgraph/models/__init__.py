"""Saving and loading, in every format, and the built-in model."""
