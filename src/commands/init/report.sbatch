#!/usr/bin/env bash
# The report of the night that submit.sh starts. It needs no GPU. To hear of a bad night, add --mail-type=FAIL.
#SBATCH --job-name=clproof-report
#SBATCH --mem=2G
#SBATCH --time=30
set -euo pipefail

exec clproof nightly report "$1/shards" clproof/nights/history "$1/report"
