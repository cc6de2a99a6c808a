// The features of cl_ext_float_atomics that the compiler defines: a word each for half, float and double,
// with the bits that the device queries use.
kernel void features(global uint *bits)
{
    bits[0] = bits[1] = bits[2] = 0;
#ifdef __opencl_c_ext_fp16_global_atomic_load_store
    bits[0] |= 1 << 0;
#endif
#ifdef __opencl_c_ext_fp16_global_atomic_add
    bits[0] |= 1 << 1;
#endif
#ifdef __opencl_c_ext_fp16_global_atomic_min_max
    bits[0] |= 1 << 2;
#endif
#ifdef __opencl_c_ext_fp16_local_atomic_load_store
    bits[0] |= 1 << 16;
#endif
#ifdef __opencl_c_ext_fp16_local_atomic_add
    bits[0] |= 1 << 17;
#endif
#ifdef __opencl_c_ext_fp16_local_atomic_min_max
    bits[0] |= 1 << 18;
#endif
#ifdef __opencl_c_ext_fp32_global_atomic_add
    bits[1] |= 1 << 1;
#endif
#ifdef __opencl_c_ext_fp32_global_atomic_min_max
    bits[1] |= 1 << 2;
#endif
#ifdef __opencl_c_ext_fp32_local_atomic_add
    bits[1] |= 1 << 17;
#endif
#ifdef __opencl_c_ext_fp32_local_atomic_min_max
    bits[1] |= 1 << 18;
#endif
#ifdef __opencl_c_ext_fp64_global_atomic_add
    bits[2] |= 1 << 1;
#endif
#ifdef __opencl_c_ext_fp64_global_atomic_min_max
    bits[2] |= 1 << 2;
#endif
#ifdef __opencl_c_ext_fp64_local_atomic_add
    bits[2] |= 1 << 17;
#endif
#ifdef __opencl_c_ext_fp64_local_atomic_min_max
    bits[2] |= 1 << 18;
#endif
}
