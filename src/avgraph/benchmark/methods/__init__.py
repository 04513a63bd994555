"""One small class for each method. registry.py lists them."""
