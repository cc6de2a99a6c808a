#!/usr/bin/env bash
# Submits a night to Slurm: an array job runs the shards, and a job after it writes the report.
# clproof/config.yaml says what is run. Slurm's own options come from SBATCH_PARTITION and its like.
set -euo pipefail
cd "$(dirname "$0")/.."

# The jobs inherit this PATH, and cron's own is short.
PATH+=:/usr/local/bin
command -v clproof >/dev/null || { echo "clproof is not on the PATH; add its folder in $0" >&2 && exit 2; }

shards=2
# A node that has any other version of clproof fails.
export CLPROOF_PIN='{version}'
# The name of this pool of like nodes, which keeps a device's identity from one night to the next.
export CLPROOF_RUNNER=gpu
# A second run, with another seed each night. Take this out to halve the time.
NIGHTLY_EXPLORE=$(date -u +%Y%m%d) && export NIGHTLY_EXPLORE

night=clproof/nights/$(date -u +%Y%m%dT%H%M%S.%3N)
mkdir -p "$night"
ln -sfn "${night##*/}" clproof/nights/latest

# A shard that finds no node in time is given up, so that the report comes and says so.
array=$(sbatch --parsable --export ALL --array "1-$shards" --deadline now+20hours --output "$night/shard-%a.log" \
    clproof/shard.sbatch "$night" "$shards")
# A federation adds its cluster's name to the number.
array=${array%%;*}
report=$(sbatch --parsable --export ALL --dependency "afterany:$array" --output "$night/report.log" clproof/report.sbatch "$night")
echo "jobs $array (shards) and ${report%%;*} (report) will write $PWD/$night/report"
