"""Scores become tables, figures and pages."""
