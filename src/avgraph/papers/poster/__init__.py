"""The syntactic graph network of Zhang and Erlebacher's poster."""
