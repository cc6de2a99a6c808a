# Faults for the suite `work_items` to catch.
- name: global_id_is_an_int
  does: get_global_id is sign-extended from 32 bits
  clause: "OpenCL C, Work-Item Functions: ids are size_t"
  report: cogciprocate/ocl 226
  suite: work_items
- name: second_offset_reads_zero
  does: get_global_offset(1) is 0, though the ids include it
  clause: "OpenCL C, Work-Item Functions: get_global_offset gives the launch's offset"
  suite: work_items
- name: unused_dimension_has_no_groups
  does: get_num_groups is 0 past the launch's dimensions
  clause: "OpenCL C, Work-Item Functions: it is 1 there"
  suite: work_items
- name: linear_id_includes_the_offset
  does: get_global_linear_id includes the first dimension's offset
  clause: "OpenCL C, Work-Item Functions: the linear id subtracts each offset"
  suite: work_items
- name: global_barrier_dropped
  does: a barrier with only CLK_GLOBAL_MEM_FENCE is removed
  clause: "OpenCL C, Synchronization Functions: all work-items reach a barrier before any goes on"
  suite: work_items
- name: async_copy_drops_an_odd_element
  does: an asynchronous copy of an odd number of floats to local memory omits the last
  clause: "OpenCL C, Async Copies: num_gentypes elements are copied"
  suite: work_items
- name: scatter_ignores_its_stride
  does: a strided copy of ints to global memory is dense
  clause: "OpenCL C, Async Copies: dst_stride elements lie between those written"
  suite: work_items
- name: third_offset_ignored
  does: a launch ignores the offset of its third dimension
  clause: "clEnqueueNDRangeKernel: ids start at global_work_offset"
  suite: work_items
- name: offsets_cut_to_32_bits
  does: a launch's offsets are cut to 32 bits
  clause: "clEnqueueNDRangeKernel: offsets are size_t"
  suite: work_items
- name: flat_dimension_dropped
  does: a launch whose last dimension has one item gets one dimension fewer
  clause: "OpenCL C, Work-Item Functions: get_work_dim is the launch's work_dim"
  suite: work_items
- name: chosen_groups_drop_the_remainder
  does: with no local size, a launch of more than 64 items in one dimension is rounded down to a multiple of 8
  clause: "clEnqueueNDRangeKernel: global_work_size items run"
  suite: work_items
- name: local_arguments_overlap
  does: each local argument gets half of its size
  clause: "clSetKernelArg: arg_size bytes of local memory are allocated"
  suite: work_items
- name: intel_shuffle_down_wraps_around
  does: intel_sub_group_shuffle_down of a uint never reads its second operand
  clause: "cl_intel_subgroups, intel_sub_group_shuffle_down: an index past the maximum sub-group size reads next"
  driver: current_pocl
  suite: work_items
- name: intel_shuffle_xor_of_floats_adds
  does: intel_sub_group_shuffle_xor of a float adds the mask to the work-item's id
  clause: "cl_intel_subgroups, intel_sub_group_shuffle_xor: it reads the work-item whose id is the caller's XOR value"
  driver: current_pocl
  suite: work_items
- name: intel_block_read_is_not_strided
  does: intel_sub_group_block_read4 gives each work-item four neighbouring elements
  clause: "cl_intel_subgroups, intel_sub_group_block_read4: a work-item's elements lie the maximum sub-group size apart"
  driver: current_pocl
  suite: work_items
- name: intel_short_block_write_swaps_lanes
  does: intel_sub_group_block_write_us2 writes its second component first
  clause: "cl_intel_subgroups_short, intel_sub_group_block_write_us2: the first value goes to p[sub_group_local_id]"
  driver: current_pocl
  suite: work_items
