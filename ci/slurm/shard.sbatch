#!/usr/bin/env bash
# One task of the array job that ci/slurm/submit starts. Requeued, it goes on where it was stopped.
#SBATCH --job-name=clproof
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=32G
#SBATCH --time=8:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

ci=$1 program=$2 folder=$3/$SLURM_ARRAY_TASK_ID shards=$4
shift 4
exec "$ci/nightly" "$program" "$folder" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume "$folder/results.jsonl" "$@"
