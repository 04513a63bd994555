# Snakemake reads this by itself, also beside another profile.
cores: all
scheduler: greedy
resources: [gpu=1] # or every training job would start on one GPU at once
# The ledger in `results_dir` says which jobs are due, so `.snakemake/` need not.
rerun-triggers: [mtime]
# Together these let a killed run go on where it stopped.
rerun-incomplete: true
nolock: true # the workflow holds a lock that ends with its process
