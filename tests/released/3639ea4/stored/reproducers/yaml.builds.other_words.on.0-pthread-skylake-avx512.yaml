# yaml::builds::other_words failed on [0] pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz, driver 3.1+debian, of Portable Computing Language:
# expected a build that fails with "words that the log lacks" in its log, got CL_BUILD_PROGRAM_FAILURE from clBuildProgram: error: typed/failing/builds.yaml:2:2: no
# Device pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz failed to build the program
# Rule: the test at typed/failing/builds.yaml:5
# Run it with: clproof test --from yaml.builds.other_words.on.0-pthread-skylake-avx512.yaml
version: 1
build_error: "words that the log lacks"
source: |2
  #error no
