# Faults in flags, transfers, maps and sub-buffers. Their behaviour is in src/seeded/buffer_creation.rs,
# buffer_transfers.rs and sub_buffers.rs.

# Creation
- name: read_only_with_write_only_accepted
  does: READ_ONLY with WRITE_ONLY is accepted
  clause: "Memory Flags: they are mutually exclusive"
  suite: buffer_flags
- name: use_with_alloc_accepted
  does: USE_HOST_PTR with ALLOC_HOST_PTR is accepted
  clause: "Memory Flags: they are mutually exclusive"
  suite: buffer_flags
- name: host_read_with_no_access_accepted
  does: HOST_READ_ONLY with HOST_NO_ACCESS is accepted
  clause: "Memory Flags: they are mutually exclusive"
  suite: buffer_flags
- name: one_valid_flag_set_refused
  does: WRITE_ONLY, ALLOC_HOST_PTR, COPY_HOST_PTR and HOST_READ_ONLY together are refused
  clause: "Memory Flags: the set is valid"
  suite: buffer_flags
- name: stray_host_pointer_accepted
  does: READ_ONLY with ALLOC_HOST_PTR ignores a host pointer
  clause: "clCreateBuffer: CL_INVALID_HOST_PTR if no flag asks for host_ptr"
  suite: buffer_flags
- name: missing_host_pointer_wrong_code
  does: COPY_HOST_PTR without a pointer gives CL_INVALID_VALUE
  clause: "clCreateBuffer: CL_INVALID_HOST_PTR if host_ptr is NULL"
  suite: buffer_flags
- name: unaligned_host_pointer_refused
  does: USE_HOST_PTR refuses a pointer that is not a multiple of 64
  clause: "clCreateBuffer: no error concerns the alignment of host_ptr"
  suite: buffer_flags
- name: properties_form_drops_host_flags
  does: clCreateBufferWithProperties forgets HOST_NO_ACCESS
  clause: "clCreateBufferWithProperties: flags mean what they do for clCreateBuffer"
  suite: buffer_flags
- name: alloc_with_copy_does_not_copy
  does: ALLOC_HOST_PTR with COPY_HOST_PTR leaves other contents
  clause: "Memory Flags: together they initialise host-accessible memory"
  suite: buffer_flags
- name: initial_copy_drops_odd_tail
  does: COPY_HOST_PTR copies whole words only
  clause: "Memory Flags: COPY_HOST_PTR copies the data"
  suite: buffer_flags
- name: initial_copy_is_an_alias
  does: READ_ONLY with COPY_HOST_PTR keeps using the caller's array
  clause: "Memory Flags: after COPY_HOST_PTR the application may reuse host_ptr"
  suite: buffer_flags

# Host access
- name: rect_read_ignores_host_write_only
  does: a rectangular read of a HOST_WRITE_ONLY buffer succeeds
  clause: "clEnqueueReadBufferRect: CL_INVALID_OPERATION"
  suite: buffer_flags
- name: write_ignores_host_read_only_when_pinned
  does: a write to a HOST_READ_ONLY buffer with ALLOC_HOST_PTR succeeds
  clause: "clEnqueueWriteBuffer: CL_INVALID_OPERATION"
  suite: buffer_flags
- name: invalidating_map_ignores_host_read_only
  does: a HOST_READ_ONLY buffer can be mapped with WRITE_INVALIDATE_REGION
  clause: "clEnqueueMapBuffer: CL_INVALID_OPERATION"
  suite: buffer_flags
- name: forbidden_rect_write_wrong_code
  does: a forbidden rectangular write gives CL_INVALID_MEM_OBJECT
  clause: "clEnqueueWriteBufferRect: CL_INVALID_OPERATION"
  suite: buffer_flags
- name: copy_refused_without_host_access
  does: a rectangular copy into a HOST_NO_ACCESS buffer is refused
  clause: "clEnqueueCopyBufferRect: host flags do not apply to copies"
  suite: buffer_flags
- name: fill_refused_on_read_only
  does: a fill of a READ_ONLY buffer at an offset is refused
  clause: "clEnqueueFillBuffer: the buffer's usage flags are ignored"
  report: pocl/pocl 406
  suite: buffer_flags

# Queries
- name: flags_query_drops_host_write_only
  does: CL_MEM_FLAGS omits HOST_WRITE_ONLY
  clause: "clGetMemObjectInfo: the flags given at creation"
  suite: buffer_flags
- name: size_query_rounds_up
  does: CL_MEM_SIZE is rounded up to whole words
  clause: "clGetMemObjectInfo: the size of the data store"
  suite: buffer_flags
- name: host_pointer_query_leaks_pinned_memory
  does: CL_MEM_HOST_PTR is not NULL for ALLOC_HOST_PTR
  clause: "clGetMemObjectInfo: NULL without USE_HOST_PTR"
  suite: buffer_flags
- name: buffer_query_ignores_short_buffer
  does: CL_MEM_TYPE succeeds with a short buffer
  clause: "clGetMemObjectInfo: CL_INVALID_VALUE if param_value_size is too small"
  suite: buffer_flags

# Reads, writes, copies and fills
- name: read_drops_last_odd_byte
  does: a read of an odd size omits its last byte
  clause: "clEnqueueReadBuffer: it reads size bytes"
  suite: buffer_flags
- name: read_overruns_host_memory
  does: a read of 4n + 3 bytes stores one more
  clause: "clEnqueueReadBuffer: it reads size bytes"
  suite: buffer_flags
- name: write_overruns_by_one
  does: a write of 4n + 3 bytes changes the next byte too
  clause: "clEnqueueWriteBuffer: it writes size bytes"
  suite: buffer_flags
- name: non_blocking_write_aligns_offset
  does: a non-blocking write at an odd offset lands a byte early
  clause: "clEnqueueWriteBuffer: it writes at offset"
  suite: buffer_flags
- name: read_past_the_end_accepted
  does: a read that ends one byte past the buffer succeeds
  clause: "clEnqueueReadBuffer: CL_INVALID_VALUE if the region is out of bounds"
  suite: buffer_flags
- name: write_bounds_check_overflows
  does: a write whose offset and size overflow succeeds
  clause: "clEnqueueWriteBuffer: CL_INVALID_VALUE if the region is out of bounds"
  suite: buffer_flags
- name: copy_within_a_buffer_goes_backwards
  does: a copy within one buffer swaps its offsets
  clause: "clEnqueueCopyBuffer: it copies from src_offset to dst_offset"
  suite: buffer_flags
- name: overlapping_copy_accepted
  does: an overlapping copy succeeds
  clause: "clEnqueueCopyBuffer: CL_MEM_COPY_OVERLAP"
  suite: buffer_flags
- name: one_copy_in_a_hundred_lost
  does: every hundredth copy does nothing
  clause: "clEnqueueCopyBuffer: it copies size bytes"
  suite: buffer_flags
- name: fill_halves_the_largest_pattern
  does: a 128-byte pattern repeats its first half
  clause: "clEnqueueFillBuffer: patterns have up to 128 bytes"
  suite: buffer_flags
- name: fill_swaps_a_two_byte_pattern
  does: a 2-byte pattern has its bytes swapped
  clause: "clEnqueueFillBuffer: the region is filled with the pattern"
  suite: buffer_flags
- name: misaligned_fill_accepted
  does: a fill at an offset that is no multiple of the pattern succeeds
  clause: "clEnqueueFillBuffer: CL_INVALID_VALUE"
  suite: buffer_flags

# Rectangles
- name: rect_read_mistakes_default_pitch
  does: a row pitch of 0 is taken as the width plus one
  clause: "clEnqueueReadBufferRect: a pitch of 0 is region[0]"
  report: Xilinx/XRT 1541
  suite: buffer_flags
- name: rect_read_ignores_host_origin
  does: a rectangular read ignores host_origin
  clause: "clEnqueueReadBufferRect: the host's offset comes from host_origin"
  suite: buffer_flags
- name: rect_write_ignores_first_slice
  does: a rectangular write ignores buffer_origin[2]
  clause: "clEnqueueWriteBufferRect: the offset includes buffer_origin[2] slices"
  suite: buffer_flags
- name: rect_copy_uses_one_pitch
  does: a rectangular copy uses the source's pitches for a wider destination
  clause: "clEnqueueCopyBufferRect: each side has its own pitches"
  suite: buffer_flags
- name: rect_copy_crashes_on_event
  does: a rectangular copy crashes when asked for an event
  clause: "clEnqueueCopyBufferRect: event returns an event object"
  report: pocl/pocl 349
  suite: buffer_flags
- name: empty_rect_accepted
  does: a rectangular copy accepts a region with a 0 in it
  clause: "clEnqueueCopyBufferRect: CL_INVALID_VALUE if an element of region is 0"
  report: jrprice/Oclgrind 175
  suite: buffer_flags

# Maps
- name: map_for_writing_discards_contents
  does: CL_MAP_WRITE acts as WRITE_INVALIDATE_REGION
  clause: "Map Flags: a region mapped for writing holds the latest bits"
  suite: buffer_flags
- name: read_write_map_not_written_back
  does: changes to a region mapped for reading and writing are lost
  clause: "clEnqueueUnmapMemObject: the host's writes reach the buffer"
  suite: buffer_flags
- name: invalidating_map_drops_odd_tail
  does: an invalidating map writes back whole words only
  clause: "clEnqueueUnmapMemObject: the host's writes reach the buffer"
  suite: buffer_flags
- name: host_array_goes_stale
  does: a map for reading does not refresh a cached USE_HOST_PTR array
  clause: "clEnqueueMapBuffer: host_ptr holds the latest bits once the map completes"
  report: kpet/clvk 64
  suite: buffer_flags
- name: map_lies_outside_host_array
  does: a map of a USE_HOST_PTR buffer at an offset returns other memory
  clause: "clEnqueueMapBuffer: the pointer is derived from host_ptr"
  suite: buffer_flags
- name: empty_map_accepted
  does: a region of no bytes can be mapped
  clause: "clEnqueueMapBuffer: CL_INVALID_VALUE if size is 0"
  suite: buffer_flags
- name: unmap_of_foreign_pointer_accepted
  does: a pointer that no map returned can be unmapped
  clause: "clEnqueueUnmapMemObject: CL_INVALID_VALUE"
  suite: buffer_flags

# Migration, kernels and order
- name: migration_to_host_loses_contents
  does: migration to the host zeroes the buffer
  clause: "clEnqueueMigrateMemObjects: only CONTENT_UNDEFINED may lose contents"
  suite: buffer_flags
- name: kernel_writes_to_one_flag_set_lost
  does: a kernel with a WRITE_ONLY, USE_HOST_PTR buffer does nothing
  clause: "Memory Flags: a kernel may write a WRITE_ONLY buffer"
  suite: buffer_flags
- name: rect_write_straight_after_fill_lost
  does: a rectangular write is lost if the command before it filled that buffer
  clause: "Command-Queues: an in-order queue runs commands in order"
  suite: buffer_flags

# Sub-buffers
- name: sub_buffer_widens_kernel_access
  does: a READ_WRITE sub-buffer of a WRITE_ONLY buffer is accepted
  clause: "clCreateSubBuffer: CL_INVALID_VALUE"
  suite: buffer_flags
- name: sub_buffer_widens_host_access
  does: a HOST_READ_ONLY sub-buffer of a HOST_NO_ACCESS buffer is accepted
  clause: "clCreateSubBuffer: CL_INVALID_VALUE"
  suite: buffer_flags
- name: sub_buffer_cannot_narrow_host_access
  does: a HOST_NO_ACCESS sub-buffer of a HOST_WRITE_ONLY buffer is refused
  clause: "clCreateSubBuffer: no error concerns that pair"
  suite: buffer_flags
- name: sub_buffer_accepts_placement_flag
  does: a sub-buffer with ALLOC_HOST_PTR is accepted
  clause: "clCreateSubBuffer: CL_INVALID_VALUE"
  suite: buffer_flags
- name: misaligned_sub_buffer_accepted
  does: a misaligned origin is accepted
  clause: "clCreateSubBuffer: CL_MISALIGNED_SUB_BUFFER_OFFSET"
  suite: buffer_flags
- name: sub_buffer_past_the_end_accepted
  does: origin and size are each checked against the parent, but not their sum
  clause: "clCreateSubBuffer: CL_INVALID_VALUE if the region is out of bounds"
  suite: buffer_flags
- name: sub_buffer_of_sub_buffer_accepted
  does: a sub-buffer of a sub-buffer is accepted
  clause: "clCreateSubBuffer: CL_INVALID_MEM_OBJECT"
  suite: buffer_flags
- name: write_ignores_sub_buffer_origin
  does: a write to a sub-buffer lands at the start of its parent
  clause: "clCreateSubBuffer: the sub-buffer is the region at origin"
  report: Xilinx/XRT 148
  suite: buffer_flags
- name: fill_ignores_sub_buffer_origin
  does: a fill of a sub-buffer lands at the start of its parent
  clause: "clCreateSubBuffer: the sub-buffer is the region at origin"
  suite: buffer_flags
- name: kernel_ignores_sub_buffer_origin
  does: a kernel given a sub-buffer sees the start of its parent
  clause: "clCreateSubBuffer: the sub-buffer is the region at origin"
  suite: buffer_flags
- name: host_flags_not_inherited
  does: a sub-buffer with no host flag of its own can always be read
  clause: "clCreateSubBuffer: host access flags are inherited"
  suite: buffer_flags
- name: parent_release_frees_sub_buffer
  does: releasing a parent destroys the contents of its sub-buffers
  clause: "clReleaseMemObject: a buffer lives until its sub-buffers are deleted"
  suite: buffer_flags
- name: sub_buffer_flags_query_omits_inherited
  does: a sub-buffer's CL_MEM_FLAGS omits its parent's READ_ONLY
  clause: "clGetMemObjectInfo: inherited access qualifiers are returned"
  suite: buffer_flags
- name: sub_buffer_host_pointer_omits_origin
  does: a sub-buffer's CL_MEM_HOST_PTR is its parent's
  clause: "clGetMemObjectInfo: host_ptr plus origin"
  suite: buffer_flags
