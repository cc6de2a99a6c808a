# Faults for the suite `usm` to catch, and then legal oddities that it must pass.
- name: usm_default_alignment_is_64
  does: a shared allocation with alignment 0 is aligned to 64 bytes only
  clause: "clSharedMemAllocINTEL: the default alignment is the size of the device's largest type"
  driver: current_pocl
  suite: usm
- name: usm_odd_alignment_accepted
  does: a device allocation rounds its alignment up to a power of two
  clause: "clDeviceMemAllocINTEL: CL_INVALID_VALUE if alignment is not zero or a power of two"
  driver: current_pocl
  suite: usm
- name: usm_blocking_free_does_not_wait
  does: clMemBlockingFreeINTEL returns while commands that use the memory are pending
  clause: "clMemBlockingFreeINTEL: it waits for enqueued commands that may be using ptr"
  driver: current_pocl
  suite: usm
- name: usm_size_counts_from_the_pointer
  does: CL_MEM_ALLOC_SIZE_INTEL gives the bytes that follow the pointer
  clause: "clGetMemAllocInfoINTEL: it returns the size of the allocation that ptr points into"
  driver: current_pocl
  suite: usm
- name: usm_last_byte_is_unknown
  does: queries place an allocation's last byte in no allocation
  clause: "clGetMemAllocInfoINTEL: ptr may point anywhere into an allocation"
  driver: current_pocl
  suite: usm
- name: usm_flags_read_zero
  does: CL_MEM_ALLOC_FLAGS_INTEL is always 0
  clause: "clGetMemAllocInfoINTEL: it returns the allocation's flags"
  driver: current_pocl
  suite: usm
- name: plain_buffer_has_a_device_address
  does: CL_MEM_DEVICE_ADDRESS_EXT of a buffer without the property gives 0
  clause: "clGetMemObjectInfo: CL_INVALID_OPERATION unless the buffer has CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT"
  driver: current_pocl
  suite: usm
- name: usm_fill_repeats_64_bytes
  does: a fill repeats only the first half of a 128-byte pattern
  clause: "clEnqueueMemFillINTEL: the pattern has pattern_size bytes"
  driver: current_pocl
  suite: usm
- name: usm_fill_ignores_its_wait_list
  does: a fill does not wait for its events
  clause: "clEnqueueMemFillINTEL: the events of the wait list complete before it runs"
  driver: current_pocl
  suite: usm
- name: usm_skewed_copy_drops_its_tail
  does: a copy of more than 64 bytes between differently aligned pointers copies only whole 4-byte words
  clause: "clEnqueueMemcpyINTEL: it copies size bytes"
  driver: current_pocl
  suite: usm
- name: usm_copy_with_events_does_not_block
  does: a blocking copy with a wait list returns at once
  clause: "clEnqueueMemcpyINTEL: a blocking copy does not return until it is complete"
  driver: current_pocl
  suite: usm
- name: usm_overlapping_copy_accepted
  does: an overlapping copy to a lower address reports success
  clause: "clEnqueueMemcpyINTEL: CL_MEM_COPY_OVERLAP"
  driver: current_pocl
  suite: usm
- name: usm_migration_to_host_discards
  does: a migration to the host leaves zeros
  clause: "clEnqueueMigrateMemINTEL: only CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED gives up the contents"
  driver: current_pocl
  suite: usm
- name: usm_host_argument_loses_its_offset
  does: a kernel gets the start of a host allocation for a pointer into it
  clause: "clSetKernelArgMemPointerINTEL: arg_value is the argument, and may point into an allocation"
  driver: current_pocl
  suite: usm
- name: usm_null_argument_refused
  does: a NULL pointer argument gives CL_INVALID_ARG_VALUE
  clause: "clSetKernelArgMemPointerINTEL: NULL is a valid pointer value"
  driver: current_pocl
  suite: usm
- name: usm_only_one_indirect_pointer
  does: CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL with several pointers gives CL_INVALID_VALUE
  clause: "clSetKernelExecInfo: CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL takes an array of pointers"
  driver: current_pocl
  suite: usm
- name: device_pointer_rounded_down
  does: a device address that is a kernel's argument is rounded down to 16 bytes
  clause: "clSetKernelArgDevicePointerEXT: the pointer may be at any offset that is aligned for the argument's type"
  driver: current_pocl
  suite: usm
- name: new_usm_holds_junk
  does: the first MiB of a new allocation has bytes of 0xa5
  clause: "cl_intel_unified_shared_memory: nothing defines a new allocation's contents"
  driver: current_pocl
  touches: ["usm::"]
- name: no_shared_usm
  does: has host and device allocations, but no shared ones
  clause: "clSharedMemAllocINTEL: CL_INVALID_OPERATION where the capabilities for shared allocations are zero"
  driver: current_pocl
  touches: ["usm::"]
