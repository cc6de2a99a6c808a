version: 1
expectations:
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [peak::timer::nanoseconds]
    message: at least the pause of .*, got -?0.000 ms
    reason: timestamps are constants
    clause: OpenCL API, clGetEventProfilingInfo; timestamps are the device's time counter in nanoseconds

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [peak::memory::global_read]
    message: work-item 0 after \d+ launches of read_global
    reason: on llvmpipe, a work-item's loops end after 65,535 rounds
    clause: OpenCL C, Iteration Statements of C99; a loop goes on until its condition is false

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [peak::memory::global_read]
    message: work-item 0 after \d+ launches of read_global
    reason: on llvmpipe, a work-item's loops end after 65,535 rounds
    clause: OpenCL C, Iteration Statements of C99; a loop goes on until its condition is false

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [peak::compute::*]
    status: crash
    message: SIGABRT
    reason: the compiler aborts on vloadn and vstoren
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: peak::compute::f16
