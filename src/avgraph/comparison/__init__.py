"""The verifier beside other methods, on the same folds and pairs."""
