# Every key. `from` and `expect` are found from this folder, and other paths from the working directory.
version: 1
filters: [yaml::values]
device: [cpu]
platform: Portable
driver: [/etc/OpenCL/vendors/pocl.icd]
level: full
from: [failing/values.yaml]
repro: scratch/configured
junit: scratch/configured.xml
json: outputs/configured.jsonl
html: scratch/configured.html
expect: [expect.yaml]
floors:
  - { test: yaml::values::*, metric: "*", at_least: 45 GB/s, driver: NVIDIA }
  - { test: yaml::values::list, at_most: 10 us, device: H100 }
retries: 0
shard: 1/1
resume: outputs/resumed.jsonl
runner: rack-1
seed: 7
timeout: 600
jobs: 1
fail_fast: false
memory_divisor: 4
strict: false
list: false
exact: false
skip: [alternatives]
ignored: false
format: terse
nocapture: true
quiet: true
