version: 1
expectations:
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [pipes::invalid::create, pipes::invalid::query]
    message: '^(READ_ONLY|clGetPipeInfo of a buffer): .*got CL_SUCCESS'
    reason: a read-only pipe is created, and a buffer answers as a pipe
    clause: OpenCL API, clCreatePipe and clGetPipeInfo; errors

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [pipes::many::sub_group]
    message: '(?s)Symbols not found.*__sub_group_commit_read_pipe'
    reason: the pipe functions of sub-groups do not link
    clause: OpenCL C, Sub-Group Functions; Built-in Sub-Group Pipe Functions

  # Two rounds of 30 writes and 30 reads, by one work-item, crash a pipe of 37 uint16.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [pipes::order::uint16, pipes::order::record]
    status: crash
    message: 'SIG(ABRT|SEGV)'
    reason: a pipe of 64-byte packets corrupts the heap when it wraps around
    clause: OpenCL API, clCreatePipe; a pipe holds pipe_max_packets packets

  # One work-item: read_pipe on a new pipe gives -1, and so does write_pipe in the next launch.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [pipes::bounds::full_and_empty]
    message: 'expected 10 packets written by write_single, got 0'
    reason: after read_pipe has found a pipe empty, write_pipe finds it full
    clause: OpenCL C, Built-in Pipe Read and Write Functions; write_pipe fails only if the pipe is full
