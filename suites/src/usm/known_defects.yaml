version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::blocking::failed_event]
    message: 'got CL_SUCCESS$'
    reason: a blocking copy after a failed event returns CL_SUCCESS
    clause: cl_intel_unified_shared_memory, clEnqueueMemcpyINTEL; CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::invalid::alloc::*]
    message: '^an alignment above the largest type: .*got CL_SUCCESS$'
    reason: an alignment above the size of the largest type is accepted
    clause: cl_intel_unified_shared_memory, Allocating and Freeing Unified Shared Memory; CL_INVALID_VALUE
    shown_by: usm::invalid::alloc::device

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [usm::blocking::failed_event]
    message: 'got CL_SUCCESS$'
    reason: a blocking copy after a failed event returns CL_SUCCESS
    clause: cl_intel_unified_shared_memory, clEnqueueMemcpyINTEL; CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [usm::invalid::alloc::*]
    message: '^an alignment above the largest type: .*got CL_SUCCESS$'
    reason: an alignment above the size of the largest type is accepted
    clause: cl_intel_unified_shared_memory, Allocating and Freeing Unified Shared Memory; CL_INVALID_VALUE
    shown_by: usm::invalid::alloc::device

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::invalid::alloc::*]
    message: '^a property twice: .*got CL_SUCCESS$'
    reason: a property that is given twice is accepted
    clause: cl_intel_unified_shared_memory, Allocating and Freeing Unified Shared Memory; CL_INVALID_PROPERTY
    shown_by: usm::invalid::alloc::device

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::invalid::free_inside, usm::invalid::blocking_free_inside]
    status: crash
    message: 'SIG(SEGV|ABRT)'
    reason: a free of a pointer into an allocation crashes
    clause: cl_intel_unified_shared_memory, Freeing Allocations; CL_INVALID_VALUE

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::invalid::null_queue::copy, usm::invalid::null_queue::fill, usm::invalid::null_context::host]
    status: crash
    message: 'SIGSEGV'
    reason: a copy or fill with a NULL queue crashes, and so does a host allocation with a NULL context
    clause: cl_intel_unified_shared_memory, errors; CL_INVALID_COMMAND_QUEUE and CL_INVALID_CONTEXT

  # clEnqueueMemcpyINTEL(queue, CL_TRUE, a, a + 4096, 4096, 1, &(cl_event){NULL}, NULL);
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::invalid::null_event::copy, usm::invalid::foreign_event::copy]
    status: crash
    message: 'SIG(SEGV|ABRT)'
    reason: a copy within one allocation frees memory twice when its wait list is invalid
    clause: cl_intel_unified_shared_memory, clEnqueueMemcpyINTEL; CL_INVALID_EVENT_WAIT_LIST and CL_INVALID_CONTEXT

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::query::host]
    message: 'CL_MEM_ALLOC_DEVICE_INTEL: expected NULL, got other handles'
    reason: a host allocation has a device
    clause: cl_intel_unified_shared_memory, clGetMemAllocInfoINTEL; the device of a host allocation is NULL

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::query::unknown, usm::invalid::query_unknown_name_of_null]
    message: 'got CL_INVALID_MEM_OBJECT from clGetMemAllocInfoINTEL'
    reason: a query of NULL is CL_INVALID_MEM_OBJECT
    clause: cl_intel_unified_shared_memory, clGetMemAllocInfoINTEL; a pointer to no allocation has an unknown type

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [usm::device_address::query]
    message: '^CL_MEM_PROPERTIES: .*got \[\]$'
    reason: a buffer with a device address reports no properties
    clause: OpenCL API, clGetMemObjectInfo; CL_MEM_PROPERTIES returns the properties that were given

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [usm::invalid::copy_to_null, usm::invalid::copy_from_null]
    message: 'got CL_INVALID_MEM_OBJECT'
    reason: a copy to or from NULL is CL_INVALID_MEM_OBJECT
    clause: cl_intel_unified_shared_memory, clEnqueueMemcpyINTEL; CL_INVALID_VALUE

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [usm::properties::*]
    message: '^the flags (0|.*INITIAL_PLACEMENT_\w+): .*got CL_INVALID_PROPERTY'
    reason: allocation flags of 0 and the hints for the first placement are refused
    clause: cl_intel_unified_shared_memory, Controlling Allocations
    shown_by: usm::properties::shared

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [usm::pointers::*]
    message: 'got CL_INVALID_OPERATION from clEnqueueNDRangeKernel'
    reason: a kernel with a list of pointers is not launched unless the flag for indirect access is set too
    clause: cl_intel_unified_shared_memory, clSetKernelExecInfo; without the flag, a kernel may access the allocations in the list
    shown_by: usm::pointers::device

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [usm::migrate::shared, usm::migrate::cross_device]
    message: '^three migrations of one allocation: .*got CL_INVALID_VALUE'
    reason: an allocation can be migrated only once
    clause: cl_intel_unified_shared_memory, clEnqueueMigrateMemINTEL; no error is listed for a second migration
