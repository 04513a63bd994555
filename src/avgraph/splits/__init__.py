"""Which texts and pairs train, validate and test."""
