# Snakemake reads this by itself. Together these let a killed run go on where it stopped.
rerun-incomplete: true
nolock: true # the workflow holds a lock that ends with its process
scheduler: greedy
cores: all
