version: 1
expectations:
  - driver: NVIDIA CUDA
    versions: &nvidia { from: "580", to: "580" }
    tests: [alloc_limits::size::above_maximum]
    message: "expected CL_INVALID_BUFFER_SIZE.*, got CL_SUCCESS$"
    reason: &any_size a buffer larger than CL_DEVICE_MAX_MEM_ALLOC_SIZE is accepted
    clause: &maximum "OpenCL API, clCreateBuffer: a size above CL_DEVICE_MAX_MEM_ALLOC_SIZE is CL_INVALID_BUFFER_SIZE"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [alloc_limits::far::whole_fill]
    status: timeout
    provoke: false
    message: "a fill of 2147483648 bytes"
    reason: a fill of 2^31 bytes never ends
    clause: "OpenCL API, clEnqueueFillBuffer: `size` is a size_t, and any region within the buffer is valid"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [alloc_limits::size::above_maximum]
    message: "size 134217729: expected CL_INVALID_BUFFER_SIZE, got CL_SUCCESS$"
    reason: *any_size
    clause: *maximum
