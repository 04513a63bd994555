"""avgraph's own verifier, which gives calibrated likelihood ratios for unseen authors."""
