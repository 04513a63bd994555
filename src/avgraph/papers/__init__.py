"""The two papers, each whole and as published, with its tables."""
