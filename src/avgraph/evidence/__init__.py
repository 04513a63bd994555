"""Vectors become calibrated ratios, and doubts."""
