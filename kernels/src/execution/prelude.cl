#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#endif
#ifdef cl_khr_global_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#endif
#ifdef cl_khr_local_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#endif
#ifdef cl_khr_local_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define GROUP_ITEMS (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define LOCAL_INDEX ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define GROUP_INDEX ((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0))
#define SUB_GROUP_PLACE (uint8)(get_sub_group_id(), get_sub_group_local_id(), get_sub_group_size(), \
                                get_max_sub_group_size(), get_num_sub_groups(), get_enqueued_num_sub_groups(), 0, 0)

// A size_t from two words, low one first, since a device need not have long.
#define WIDE(words, index) ((size_t)(words)[2 * (index) + 1] << 16 << 16 | (words)[2 * (index)])

#define PASTE(a, b) a##b
#define VECTOR(type, width) PASTE(type, width)
