# Snakemake 7 profile for Slurm: one job per alignment. Add your --partition or --account to the sbatch line.
cluster: >-
  mkdir -p logs && sbatch --parsable --job-name=chorion-{rule} --output=logs/%j.log
  --cpus-per-task={threads} --mem={resources.mem_mb}M --time={resources.runtime}
cluster-cancel: scancel
jobs: 200
latency-wait: 60
restart-times: 2
keep-going: true
