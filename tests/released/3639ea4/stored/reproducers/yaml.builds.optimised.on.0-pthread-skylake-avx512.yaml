# yaml::builds::optimised failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# typed/failing/builds.yaml:19, x[0]: expected 0 as with -cl-opt-disable, got 1 (1 of 1 values differ)
# Rule: the test at typed/failing/builds.yaml:11
# Run it with: clproof test --from yaml.builds.optimised.on.0-pthread-skylake-avx512.yaml
version: 1
kernel: "k"
global: [1]
args:
  - buffer: int
    count: 1
    data: [0]
    expect: same
source: |2
  kernel void k(global int *x) {
  #ifdef __OPTIMIZE__
      *x = 1;
  #endif
  }
