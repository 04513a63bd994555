"""Tokens become one vector of style."""
