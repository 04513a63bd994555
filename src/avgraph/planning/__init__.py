"""What the Snakefile needs before any job runs. It imports nothing heavy."""
