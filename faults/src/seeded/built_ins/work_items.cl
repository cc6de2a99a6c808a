// Wrong built-ins for the suite `work_items` to catch. The notation is in ../../built_ins.rs.

//: global_id_is_an_int
size_t get_global_id(uint d) { return (int)get_global_id(d); }

//: second_offset_reads_zero
size_t get_global_offset(uint d) { return d == 1 ? 0 : get_global_offset(d); }

//: unused_dimension_has_no_groups
size_t get_num_groups(uint d) { return d < get_work_dim() ? get_num_groups(d) : 0; }

//: linear_id_includes_the_offset
#if __OPENCL_C_VERSION__ >= 200
size_t get_global_linear_id() { return get_global_linear_id() + get_global_offset(0); }
#endif

//: global_barrier_dropped
#define barrier(flags) ((flags) == CLK_GLOBAL_MEM_FENCE ? (void)0 : barrier(flags))

//: async_copy_drops_an_odd_element
event_t async_work_group_copy(local floatN *to, const global floatN *from, size_t count, event_t event) {
    return async_work_group_copy(to, from, count & ~1UL, event);
}

//: scatter_ignores_its_stride
event_t async_work_group_strided_copy(global intN *to, const local intN *from, size_t count, size_t stride, event_t event) {
    return async_work_group_copy(to, from, count, event);
}

//: intel_shuffle_down_wraps_around
#ifdef cl_intel_subgroups
uint intel_sub_group_shuffle_down(uint current, uint next, uint delta) { return intel_sub_group_shuffle_down(current, current, delta); }
#endif

//: intel_shuffle_xor_of_floats_adds
#ifdef cl_intel_subgroups
float intel_sub_group_shuffle_xor(float x, uint mask) { return intel_sub_group_shuffle(x, (get_sub_group_local_id() + mask) % get_sub_group_size()); }
#endif

//: intel_block_read_is_not_strided
#ifdef cl_intel_subgroups
uint4 intel_sub_group_block_read4(const global uint *p) { return vload4(get_sub_group_local_id(), p); }
#endif

//: intel_short_block_write_swaps_lanes
#ifdef cl_intel_subgroups_short
void intel_sub_group_block_write_us2(global ushort *p, ushort2 x) { intel_sub_group_block_write_us2(p, x.yx); }
#endif
