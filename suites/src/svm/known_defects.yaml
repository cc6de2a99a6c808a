version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [svm::invalid::map_unknown_flag]
    message: 'got CL_SUCCESS'
    reason: unknown map flags are accepted
    clause: OpenCL API, clEnqueueSVMMap; CL_INVALID_VALUE

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [svm::invalid::map_unknown_flag]
    message: 'got CL_SUCCESS'
    reason: unknown map flags are accepted
    clause: OpenCL API, clEnqueueSVMMap; CL_INVALID_VALUE

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [svm::invalid::migrate_past_the_end]
    message: 'got CL_(SUCCESS|INVALID_OPERATION)'
    reason: a range past the allocation's end is accepted, or is CL_INVALID_OPERATION
    clause: OpenCL API, clEnqueueSVMMigrateMem; CL_INVALID_VALUE

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [svm::invalid::alloc]
    message: '^(an unknown flag|a flag of buffers): '
    reason: flags that are not for SVM are accepted
    clause: OpenCL API, clSVMAlloc; it fails for invalid flags

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [svm::invalid::kernel]
    message: '^(an unknown name|part of a pointer|system memory).*got CL_SUCCESS'
    reason: clSetKernelExecInfo accepts anything
    clause: OpenCL API, clSetKernelExecInfo; errors

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [svm::invalid::migrate_past_the_end]
    message: 'got CL_SUCCESS'
    reason: a range past the allocation's end is accepted
    clause: OpenCL API, clEnqueueSVMMigrateMem; CL_INVALID_VALUE

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [svm::free::coarse]
    message: 'the queue, pointers and user data'
    reason: the list of pointers is not copied, so the function gets what it holds later
    clause: OpenCL API, clEnqueueSVMFree; the list can be freed after the function returns

  # clEnqueueSVMMemFill(queue, malloc(256), &byte, 1, 3, 0, NULL, NULL);
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [svm::fill::system]
    status: crash
    message: 'SIGSEGV'
    reason: a fill of the system's memory crashes, though the device shares it
    clause: OpenCL API, clEnqueueSVMMemFill; svm_ptr need not come from clSVMAlloc
