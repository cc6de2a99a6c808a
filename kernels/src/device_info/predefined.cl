// What the compiler predefines, as text: one line NAME=EXPANSION a macro.
// A name that is no macro expands to itself.

#define QUOTE(x) #x
#define SHOW(x) #x "=" QUOTE(x) "\n"

__constant char text[] =
    SHOW(__OPENCL_VERSION__) SHOW(__OPENCL_C_VERSION__) SHOW(__ENDIAN_LITTLE__) SHOW(__IMAGE_SUPPORT__)
    SHOW(__FAST_RELAXED_MATH__)
    SHOW(CL_VERSION_1_0) SHOW(CL_VERSION_1_1) SHOW(CL_VERSION_1_2) SHOW(CL_VERSION_2_0) SHOW(CL_VERSION_3_0)
    SHOW(CL_VERSION_3_1)

    SHOW(__opencl_c_3d_image_writes) SHOW(__opencl_c_atomic_order_acq_rel) SHOW(__opencl_c_atomic_order_seq_cst)
    SHOW(__opencl_c_atomic_scope_all_devices) SHOW(__opencl_c_atomic_scope_device) SHOW(__opencl_c_device_enqueue)
    SHOW(__opencl_c_fp64) SHOW(__opencl_c_generic_address_space) SHOW(__opencl_c_images) SHOW(__opencl_c_int64)
    SHOW(__opencl_c_integer_dot_product_input_4x8bit) SHOW(__opencl_c_integer_dot_product_input_4x8bit_packed)
    SHOW(__opencl_c_kernel_clock_scope_device) SHOW(__opencl_c_kernel_clock_scope_sub_group)
    SHOW(__opencl_c_kernel_clock_scope_work_group) SHOW(__opencl_c_pipes)
    SHOW(__opencl_c_program_scope_global_variables) SHOW(__opencl_c_read_write_images) SHOW(__opencl_c_subgroups)
    SHOW(__opencl_c_work_group_collective_functions)

    // The extensions that add to the language. Those that only add to the API need no macro.
    SHOW(cl_khr_3d_image_writes) SHOW(cl_khr_async_work_group_copy_fence) SHOW(cl_khr_byte_addressable_store)
    SHOW(cl_khr_depth_images) SHOW(cl_khr_device_enqueue_local_arg_types) SHOW(cl_khr_extended_async_copies)
    SHOW(cl_khr_extended_bit_ops) SHOW(cl_khr_fp16) SHOW(cl_khr_fp64) SHOW(cl_khr_gl_msaa_sharing)
    SHOW(cl_khr_global_int32_base_atomics) SHOW(cl_khr_global_int32_extended_atomics)
    SHOW(cl_khr_int64_base_atomics) SHOW(cl_khr_int64_extended_atomics) SHOW(cl_khr_integer_dot_product)
    SHOW(cl_khr_kernel_clock) SHOW(cl_khr_local_int32_base_atomics) SHOW(cl_khr_local_int32_extended_atomics)
    SHOW(cl_khr_mipmap_image) SHOW(cl_khr_mipmap_image_writes) SHOW(cl_khr_srgb_image_writes)
    SHOW(cl_khr_subgroup_ballot) SHOW(cl_khr_subgroup_clustered_reduce) SHOW(cl_khr_subgroup_extended_types)
    SHOW(cl_khr_subgroup_non_uniform_arithmetic) SHOW(cl_khr_subgroup_non_uniform_vote) SHOW(cl_khr_subgroup_rotate)
    SHOW(cl_khr_subgroup_shuffle) SHOW(cl_khr_subgroup_shuffle_relative) SHOW(cl_khr_subgroups)
    SHOW(cl_khr_work_group_uniform_arithmetic);

// One character a word, since OpenCL 1.0 cannot store single bytes. Zeros follow the text.
__kernel void predefined(__global uint *out)
{
    size_t i = get_global_id(0);
    out[i] = i < sizeof(text) ? text[i] : 0;
}
