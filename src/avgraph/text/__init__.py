"""Files become prose."""
