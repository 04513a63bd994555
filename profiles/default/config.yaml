# Snakemake reads this by itself. Together these let a killed run go on where it stopped.
rerun-incomplete: true
nolock: true # the workflow holds a lock that ends with its process
scheduler: greedy
cores: all
resources: [gpu=1] # or every training job would start on one GPU at once
