# snakemake --profile profiles/slurm
# Each rule asks for its own memory, time and GPU. Set `device: cuda` to train on GPUs.
executor: slurm
jobs: 100
latency-wait: 60
rerun-incomplete: true
nolock: true
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
