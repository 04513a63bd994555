"""The questions that users ask."""
