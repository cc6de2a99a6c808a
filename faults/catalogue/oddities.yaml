# Legal drivers that must cause no failure. Their behaviour is in src/seeded/odd_devices.rs and odd_behaviour.rs.

# Devices
- name: opencl_1_2
  does: reports OpenCL 1.2, and refuses newer queries, entry points and languages
  clause: "clGetDeviceInfo: CL_DEVICE_VERSION may be 1.2"
  touches: [device_info, alloc_limits, buffer_flags, fft, api_errors::clEnqueueNDRangeKernel, programs::build::again]
- name: embedded_profile
  does: reports the embedded profile with its minimum limits for kernels, and enforces them
  clause: OpenCL Embedded Profile
  touches: [device_info, alloc_limits, buffer_flags, fft]
- name: integrated_gpu
  does: is a GPU that shares 2 GiB with the host, allows work-groups of 256, and has a watchdog that allows a launch two seconds
  clause: "clGetDeviceInfo: CL_DEVICE_HOST_UNIFIED_MEMORY; Execution Model: a command may be terminated abnormally"
  touches: [work_items::large::past_32_bits, api_errors::clCreateContextFromType::valid]
- name: phone_gpu
  does: is such a GPU with 256 MiB and work-groups of 16, in the embedded profile of OpenCL 1.2 with its minimum limits, and has no 64-bit types
  clause: OpenCL Embedded Profile
  touches: [device_info::agreement, device_info::device_ids, random_programs::loops::program_05, random_programs::reduced::three_longs, random_programs::reduced::counter_kept]
- name: minimum_limits
  does: has the full profile's minimum limits, with work-groups of one item, and enforces them
  clause: "clGetDeviceInfo: the minimum values"
  touches: [device_info, alloc_limits, buffer_flags, fft, work_items::local_memory::separate_objects, images::limits, svm::invalid]
- name: odd_memory_sizes
  does: has memory limits that are no multiples of 4
  clause: "clGetDeviceInfo: sizes have minimums only"
  touches: [device_info, alloc_limits]
- name: work_groups_of_48
  does: allows work-groups of at most 48 items
  clause: "clGetDeviceInfo: CL_DEVICE_MAX_WORK_GROUP_SIZE need not be a power of two"
  touches: [device_info, alloc_limits, buffer_flags, fft]
- name: kernels_allow_small_work_groups
  does: allows a kernel 16 work-items, or the number that its source requires
  clause: "clGetKernelWorkGroupInfo: a kernel's limit may be below the device's"
  touches: [device_info, alloc_limits, buffer_flags, fft]
- name: no_optional_features
  does: has no doubles, images, SVM, partitions, built-in kernels or optional extensions
  clause: OpenCL 3.0 Backwards Compatibility
  touches: [device_info, fft, api_errors, programs::options::correctly_rounded]
- name: flushes_subnormals
  does: says that it flushes f32 subnormals and does, and has no doubles
  clause: "clGetDeviceInfo: CL_FP_DENORM is optional for single precision"
  touches: [device_info, fft, math::add::f32, math::frexp::f32]
- name: nv_attributes
  does: reports and answers cl_nv_device_attribute_query
  clause: cl_nv_device_attribute_query
  touches: [device_info]
- name: unknown_extension
  does: reports an extension that nobody has heard of
  clause: "clGetDeviceInfo: vendors may add extension names"
  touches: [device_info]
- name: extensions_reordered_and_padded
  does: lists extensions in another order than their versions, with spare spaces
  clause: "clGetDeviceInfo: a space separated list"
  touches: [device_info]

# Behaviour
- name: other_permitted_error_code
  does: checks the host pointer before the flags and the size
  clause: "Error codes: no precedence among errors is defined"
  touches: [buffer_flags::create]
- name: runs_out_at_creation
  does: has 200 MiB free, and refuses more with CL_OUT_OF_HOST_MEMORY
  clause: "clCreateBuffer: a failure to allocate resources"
  touches: [alloc_limits]
- name: commits_late_and_runs_out
  does: has 200 MiB free, and refuses the first command on a buffer that does not fit
  clause: "clEnqueue functions: CL_MEM_OBJECT_ALLOCATION_FAILURE"
  touches: [alloc_limits]
- name: almost_no_memory_free
  does: has 24 MiB free, and refuses the first command on a buffer that does not fit
  clause: "clEnqueue functions: CL_MEM_OBJECT_ALLOCATION_FAILURE"
  touches: [alloc_limits]
- name: caches_host_arrays
  does: keeps its own copy of USE_HOST_PTR memory, which only maps reconcile
  clause: "Memory Flags: USE_HOST_PTR contents may be cached"
  touches: [buffer_flags]
- name: maps_through_a_copy
  does: maps into memory of its own, which is junk for WRITE_INVALIDATE_REGION
  clause: "Map Flags: an invalidated region need not hold the latest bits"
  touches: [alloc_limits, buffer_flags, bandwidth::loop::map]
- name: map_count_stays_zero
  does: gives 0 for CL_MEM_MAP_COUNT, however often a buffer is mapped
  clause: "clGetMemObjectInfo: the map count is stale at once, and for debugging"
  touches: [buffer_flags::query]
- name: bad_options_fail_the_build
  does: gives CL_BUILD_PROGRAM_FAILURE for an unknown option
  clause: "clBuildProgram: the conditions of both errors hold"
  touches: [api_errors::clBuildProgram, programs::options::unsupported_language]
- name: new_buffers_hold_junk
  does: a buffer made without data starts with NaNs
  clause: "clCreateBuffer: nothing defines the contents"
  touches: [device_info, alloc_limits, buffer_flags, fft]
- name: migration_discards_when_allowed
  does: scrambles a buffer that is migrated with CONTENT_UNDEFINED
  clause: "Migration Flags: the contents are undefined afterwards"
  touches: [buffer_flags]
- name: waits_for_a_flush
  does: starts no command before a flush, a wait or a blocking call
  clause: "Flush and Finish: only these guarantee that commands are issued"
  touches: [device_info, alloc_limits, buffer_flags, fft, events::flush, events::status, events::callback, peak::timer]
- name: never_contracts
  does: never fuses a product and a sum
  clause: "OpenCL C, FP_CONTRACT: contraction is allowed, not required"
  touches: [fft, math::multiply_add::f32]
