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

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [alloc_limits::far::fill_offsets]
    message: 'a fill of the bytes \d{10,}\.\.'
    reason: a fill at an offset of gigabytes misses its region, and may ruin the context
    clause: "OpenCL API, clEnqueueFillBuffer: `offset` is a size_t, and any region within the buffer is valid"

  - driver: NVIDIA CUDA
    versions: *nvidia
    tests: [alloc_limits::far::offsets]
    message: 'as origin \[\d{10,}, 0, 0\].*expected \['
    reason: a rectangle whose origin[0] passes 32 bits moves the wrong bytes
    clause: "OpenCL API, clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect: an origin is three size_t"

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [alloc_limits::size::above_maximum]
    message: "size 134217729: expected CL_INVALID_BUFFER_SIZE, got CL_SUCCESS$"
    reason: *any_size
    clause: *maximum
