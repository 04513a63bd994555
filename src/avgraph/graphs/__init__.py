"""Tagged tokens become co-occurrence graphs."""
