"""The graph-based Siamese network of Martínez-Galicia et al. (2022)."""
