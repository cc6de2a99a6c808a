# yaml::builds::refused failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# building: expected CL_SUCCESS, got CL_BUILD_PROGRAM_FAILURE from clBuildProgram: error: typed/failing/builds.yaml:2:2: no
# Device pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz failed to build the program
# Rule: the test at typed/failing/builds.yaml:4
# Run it with: clproof test --from yaml.builds.refused.on.0-pthread-skylake-avx512.yaml
version: 1
source: |2
  #error no
