"""Layouts, Parquet tables and splits."""
