version: 1
expectations:
  - tests: ["buffer_flags::migrate::lists"]
    status: crash
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    reason: "not yet explained: A to E, one of each placement, to the device: expected the test to end, got a crash (SIGSEGV)"
  - tests: ["buffer_flags::migrate::lists"]
    status: timeout
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    reason: "not yet explained: A to E, one of each placement, to the device: expected the test to end, got no answer in 3 s"
  - tests: ["device_info::values::memory"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_fact]
    reason: "not yet explained: CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: expected a size of 4 bytes, got 1 bytes"
  - tests: ["yaml::builds::builds"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_error]
    message: "got .*(CL_SUCCESS)"
    reason: "not yet explained: expected a build that fails, got CL_SUCCESS"
  - tests: ["yaml::builds::optimised"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/builds.yaml:19, x0: expected 0 as with -cl-opt-disable, got 1 (1 of 1 values differ)"
  - tests: ["yaml::builds::other_words"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_error]
    message: "got .*(CL_BUILD_PROGRAM_FAILURE)"
    reason: "not yet explained: expected a build that fails with \"words that the log lacks\" in its log, got CL_BUILD_PROGRAM_FAILURE from clBuildProgram: error: typed/failing/builds.yaml:2:2: "
  - tests: ["yaml::builds::prints"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/builds.yaml:10, x0: expected 2, got 1 (1 of 1 values differ)"
  - tests: ["yaml::builds::refused"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [refused]
    message: "got .*(CL_BUILD_PROGRAM_FAILURE)"
    reason: "not yet explained: building: expected CL_SUCCESS, got CL_BUILD_PROGRAM_FAILURE from clBuildProgram: error: typed/failing/builds.yaml:2:2: no"
  - tests: ["yaml::values::absolute"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/values.yaml:12, x0: expected 0.0 within 0.25, got 0.26 (1 of 1 values differ)"
  - tests: ["yaml::values::alternatives"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/values.yaml:8, x0: expected 0.0 or 1.0..2.0, got 0.5 (1 of 1 values differ)"
  - tests: ["yaml::values::relative"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/values.yaml:13, x0: expected 100.0 within a relative error of 0.25, got 126.0 (1 of 1 values differ)"
  - tests: ["yaml::values::ulp"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/values.yaml:10, x0: expected 1.0 within 4 ULP, got 1.0000006 (5.0 ULP off; 1 of 1 values differ)"
  - tests: ["yaml::values::ulp_of_integers"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/values.yaml:11, x0: expected 1 within 4 ULP, got 2 (1 of 1 values differ)"
  - tests: ["yaml::values::wrong_type"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [harness]
    reason: "not yet explained: a mistake at typed/failing/values.yaml:20: expected an argument for `global int* x`, got a value of float"
  - tests: ["yaml::values::zeros"]
    status: fail
    driver: "Portable Computing Language"
    device: "pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.80GHz"
    versions: { from: "3.1", to: "3.1" }
    kinds: [wrong_data]
    reason: "not yet explained: typed/failing/values.yaml:14, x0: expected 0.0, got -0.0 (1 of 1 values differ)"
