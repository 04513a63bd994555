"""Texts become tagged tokens."""
