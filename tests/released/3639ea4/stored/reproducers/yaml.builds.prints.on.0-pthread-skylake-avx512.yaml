# yaml::builds::prints failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# typed/failing/builds.yaml:10, x[0]: expected 2, got 1 (1 of 1 values differ)
# Rule: the test at typed/failing/builds.yaml:7
# Run it with: clproof test --from yaml.builds.prints.on.0-pthread-skylake-avx512.yaml
version: 1
kernel: "k"
global: [1]
args:
  - buffer: int
    count: 1
    expect: [2]
source: |2
  kernel void k(global int *x) { printf("from the kernel\n"); *x = 1; }
