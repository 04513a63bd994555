"""Methods side by side, on the same folds and pairs, with intervals."""
