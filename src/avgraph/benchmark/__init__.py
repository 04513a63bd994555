"""Methods side by side on the same cases: corpora, designs, answers, estimates and tables."""
