version: 1
expectations:
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [device_enqueue::children::sub_group_queries]
    status: timeout
    message: 'the test to end'
    reason: the compiler does not return from a kernel that asks for a block's sub-groups
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    provoke: false

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [device_enqueue::children::events]
    status: crash
    message: 'SIGSEGV'
    reason: the compiler crashes on a kernel that chains children by user events and markers
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [device_enqueue::absent::calls]
    status: crash
    message: '^a queue on the device: .*exited with code 2'
    reason: asking for a queue on the device ends the process
    clause: OpenCL API, clCreateCommandQueueWithProperties; CL_INVALID_QUEUE_PROPERTIES

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [device_enqueue::absent::calls]
    message: '^(the default queue: .*has 4 bytes|a queue on the device: .*got CL_SUCCESS)'
    reason: a queue on the device is created though none is claimed, and CL_QUEUE_DEVICE_DEFAULT has 4 bytes
    clause: OpenCL API, OpenCL 3.0 Backwards Compatibility; Device-Side Enqueue

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [device_enqueue::absent::calls]
    message: '^a queue on the device: .*got CL_SUCCESS'
    reason: a queue on the device is created though none is claimed
    clause: OpenCL API, OpenCL 3.0 Backwards Compatibility; Device-Side Enqueue
