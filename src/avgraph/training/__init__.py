"""Fits encoders and calibrations."""
