#!/usr/bin/env bash
# One shard of the night that submit.sh starts. Requeued, it goes on where it was stopped.
#SBATCH --job-name=clproof
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=32G
#SBATCH --time=8:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=$1/shards/$SLURM_ARRAY_TASK_ID
exec clproof nightly run "$folder" --config clproof/config.yaml --shard "$SLURM_ARRAY_TASK_ID/$2" --resume "$folder/results.jsonl"
