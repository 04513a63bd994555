"""Reads the models of format 1. Its constants are part of their scores: never change them."""
