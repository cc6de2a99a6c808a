# Faults in large allocations. Their behaviour is in src/seeded/alloc_limits.rs.

# Checks of the size
- name: zero_size_accepted
  does: clCreateBuffer accepts a size of 0
  clause: "clCreateBuffer: CL_INVALID_BUFFER_SIZE if size is 0"
  suite: alloc_limits
- name: zero_size_wrong_code
  does: clCreateBuffer refuses a size of 0 with CL_INVALID_VALUE
  clause: "clCreateBuffer: CL_INVALID_BUFFER_SIZE if size is 0"
  suite: alloc_limits
- name: zero_size_accepted_with_properties
  does: clCreateBufferWithProperties accepts a size of 0
  clause: "clCreateBufferWithProperties: CL_INVALID_BUFFER_SIZE if size is 0"
  suite: alloc_limits
- name: one_past_the_maximum_accepted
  does: one byte more than the largest allocation is accepted
  clause: "clCreateBuffer: CL_INVALID_BUFFER_SIZE above CL_DEVICE_MAX_MEM_ALLOC_SIZE"
  suite: alloc_limits
- name: oversize_wrong_code
  does: too large a buffer is refused with CL_INVALID_VALUE
  clause: "clCreateBuffer: CL_INVALID_BUFFER_SIZE above CL_DEVICE_MAX_MEM_ALLOC_SIZE"
  suite: alloc_limits
- name: oversize_check_is_signed
  does: a size with its top bit set is accepted
  clause: "clCreateBuffer: CL_INVALID_BUFFER_SIZE above CL_DEVICE_MAX_MEM_ALLOC_SIZE"
  suite: alloc_limits
- name: exact_maximum_refused
  does: exactly the largest allocation is refused as invalid
  clause: "clCreateBuffer: only a size above CL_DEVICE_MAX_MEM_ALLOC_SIZE is invalid"
  suite: alloc_limits
- name: valid_size_refused_as_invalid
  does: a buffer above 2^27 bytes is refused as invalid
  clause: "clCreateBuffer: only a size above CL_DEVICE_MAX_MEM_ALLOC_SIZE is invalid"
  suite: alloc_limits

# Offsets and sizes that lose their high bits
- name: read_offset_wraps
  does: a read's offset wraps at 2^27
  clause: "clEnqueueReadBuffer: it reads from offset"
  suite: alloc_limits
- name: write_offset_wraps
  does: a write's offset wraps at 2^27
  clause: "clEnqueueWriteBuffer: it writes at offset"
  suite: alloc_limits
- name: read_and_write_offsets_wrap
  does: both wrap alike, so the host reads back what it wrote
  clause: "clEnqueueWriteBuffer: it writes at offset"
  report: intel/compute-runtime 627
  suite: alloc_limits
- name: map_offset_wraps
  does: a map's offset wraps at 2^27
  clause: "clEnqueueMapBuffer: it maps the region at offset"
  suite: alloc_limits
- name: copy_destination_wraps
  does: a copy's destination offset wraps at 2^27
  clause: "clEnqueueCopyBuffer: it copies to dst_offset"
  suite: alloc_limits
- name: fill_size_saturates
  does: a fill stops after 2^27 bytes
  clause: "clEnqueueFillBuffer: it fills size bytes"
  report: inducer/pyopencl 395
  suite: alloc_limits
- name: sub_buffer_origin_wraps
  does: a sub-buffer's origin wraps at 2^27
  clause: "clCreateSubBuffer: the region starts at origin"
  suite: alloc_limits
- name: reported_size_wraps
  does: CL_MEM_SIZE wraps at 2^27
  clause: "clGetMemObjectInfo: the size of the data store"
  suite: alloc_limits

# Page tables
- name: device_addresses_wrap
  does: within a buffer, addresses 2^27 apart are the same memory
  clause: "Memory Model: a buffer is a block of contiguous memory"
  suite: alloc_limits
- name: two_pages_share_a_frame
  does: two 64 KiB pages of a buffer above 64 MiB are the same memory
  clause: "Memory Model: a buffer is a block of contiguous memory"
  suite: alloc_limits
- name: live_buffers_share_a_page
  does: all buffers above 1 MiB have one page in common
  clause: "clCreateBuffer: each buffer has its own data store"
  report: ROCm/legacy-rocm-build 893
  suite: alloc_limits
- name: page_is_never_committed
  does: touching one page of a buffer above 64 MiB raises SIGBUS
  clause: "Memory Model: a failure to allocate is reported as an error code"
  suite: alloc_limits
- name: memory_is_overcommitted
  does: once a quarter of global memory is in use, new buffers have one page in common
  clause: "clCreateBuffer: each buffer has its own data store"
  suite: alloc_limits

# Commands on large buffers
- name: one_byte_is_stuck
  does: one byte of a buffer above 64 MiB is 0x5a after every kernel
  clause: "Memory Model: a read gives the last value written"
  suite: alloc_limits
- name: last_byte_is_stuck
  does: the last byte of a buffer above 64 MiB is 0x5a after every kernel
  clause: "Memory Model: a read gives the last value written"
  suite: alloc_limits
- name: launch_on_large_buffer_does_nothing
  does: a kernel with a buffer above 64 MiB reports success and does not run
  clause: "clEnqueueNDRangeKernel: the kernel is executed, or an error is returned"
  suite: alloc_limits
- name: non_blocking_write_to_large_buffer_lost
  does: a non-blocking write to a buffer above 64 MiB does nothing
  clause: "clEnqueueWriteBuffer: the data is written when the command completes"
  suite: alloc_limits
- name: constants_past_64_kib_read_zero
  does: a constant buffer is zero past 64 KiB
  clause: "clGetDeviceInfo: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE bytes can be used"
  suite: alloc_limits

# Accounting
- name: released_memory_never_returns
  does: creation runs out once all buffers ever made add up to global memory
  clause: "clReleaseMemObject: the object is deleted when its count reaches zero"
  suite: alloc_limits
- name: uploaded_buffer_is_never_freed
  does: a buffer of 16 MiB or more that the host wrote whole is never freed
  clause: "clReleaseMemObject: the object is deleted when its count reaches zero"
  suite: alloc_limits
