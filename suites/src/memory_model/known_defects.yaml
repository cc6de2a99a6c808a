version: 1
expectations:
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [memory_model::*]
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on any atomic function
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: memory_model::coherence::legacy_device_global

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [memory_model::coherence::legacy_device_global]
    message: 'expected 16384 instances whose roles were all taken'
    reason: on llvmpipe, a work-item's loops end after 65,535 rounds
    clause: OpenCL C, Iteration Statements of C99; a loop goes on until its condition is false
