# snakemake --profile profiles/slurm --config device=cuda
executor: slurm
jobs: 100
latency-wait: 60
default-resources: # megabytes and minutes
  mem_mb: 6000
  runtime: 240
  # slurm_account: my-account
  # slurm_partition: my-partition
set-resources:
  tag_texts: {mem_mb: 2000, runtime: 30}
  build_graphs: {mem_mb: 2000, runtime: 30}
  train_cell: {mem_mb: 3000, runtime: 180}
  fine_tune: {mem_mb: 12000, runtime: 480} # if its time runs out, run again: it goes on
  train_variant: {runtime: 480}
  build_attribution_model: {runtime: 480}
