// Wrong built-ins for the suite `atomics` to catch. The notation is in ../../built_ins.rs.

//: atomic_min_is_unsigned
int atomic_min(volatile global int *p, int x) { return atomic_min((volatile global uint *)p, (uint)x); }

//: local_atomic_max_is_signed
uint atomic_max(volatile local uint *p, uint x) { return atomic_max((volatile local int *)p, (int)x); }

//: atomic_dec_returns_the_new_value
uint atomic_dec(volatile global uint *p) { return atomic_dec(p) - 1; }

//: atomic_add_is_not_atomic
int atomic_add(volatile global int *p, int x) {
    int old = *p;
    for (volatile int pause = 0; pause < 200; pause++) {}
    *p = (uint)old + x;
    return old;
}

//: long_atom_add_drops_the_carry
ulong atom_add(volatile global ulong *p, ulong x) {
    ulong old = atom_add(p, x);
    if ((uint)old + (uint)x < (uint)x) atom_sub(p, 1UL << 32);
    return old;
}

//: long_cmpxchg_compares_32_bits
long atom_cmpxchg(volatile global long *p, long expected, long x) {
    long seen = *p;
    return atom_cmpxchg(p, (int)seen == (int)expected ? seen : expected, x);
}

//: float_xchg_truncates
float atomic_xchg(volatile global float *p, float x) { return atomic_xchg(p, trunc(x)); }

//: failed_exchange_leaves_expected
#if __OPENCL_C_VERSION__ >= 200
bool atomic_compare_exchange_strong(volatile global atomic_int *p, private int *expected, int x) {
    return atomic_cmpxchg((volatile global int *)p, *expected, x) == *expected;
}
bool atomic_compare_exchange_strong_explicit(volatile global atomic_int *p, private int *expected, int x, memory_order a, memory_order b) {
    return atomic_cmpxchg((volatile global int *)p, *expected, x) == *expected;
}
bool atomic_compare_exchange_strong_explicit(volatile global atomic_int *p, private int *expected, int x, memory_order a, memory_order b, memory_scope scope) {
    return atomic_cmpxchg((volatile global int *)p, *expected, x) == *expected;
}
#endif

//: scoped_fetch_xor_is_or
#if __OPENCL_C_VERSION__ >= 200
uint atomic_fetch_xor_explicit(volatile local atomic_uint *p, uint x, memory_order order, memory_scope scope) {
    return atomic_fetch_or_explicit(p, x, order, scope);
}
#endif

//: float_atomic_min_compares_bits
#if defined(__opencl_c_ext_fp32_global_atomic_min_max) && __OPENCL_C_VERSION__ >= 200
float atomic_fetch_min(volatile global atomic_float *p, float x) { return as_float(atomic_min((volatile global int *)p, as_int(x))); }
float atomic_fetch_min_explicit(volatile global atomic_float *p, float x, memory_order order) {
    return as_float(atomic_min((volatile global int *)p, as_int(x)));
}
float atomic_fetch_min_explicit(volatile global atomic_float *p, float x, memory_order order, memory_scope scope) {
    return as_float(atomic_min((volatile global int *)p, as_int(x)));
}
#endif

//: local_double_atomic_sub_takes_a_float
#if defined(__opencl_c_ext_fp64_local_atomic_add) && __OPENCL_C_VERSION__ >= 200
double atomic_fetch_sub(volatile local atomic_double *p, double x) { return atomic_fetch_sub(p, (double)(float)x); }
double atomic_fetch_sub_explicit(volatile local atomic_double *p, double x, memory_order order) {
    return atomic_fetch_sub_explicit(p, (double)(float)x, order);
}
double atomic_fetch_sub_explicit(volatile local atomic_double *p, double x, memory_order order, memory_scope scope) {
    return atomic_fetch_sub_explicit(p, (double)(float)x, order, scope);
}
#endif

//: float_atomic_add_returns_the_sum
#if defined(__opencl_c_ext_fp32_global_atomic_add) && __OPENCL_C_VERSION__ >= 200
float atomic_fetch_add_explicit(volatile global atomic_float *p, float x, memory_order order) {
    return atomic_fetch_add_explicit(p, x, order) + x;
}
float atomic_fetch_add_explicit(volatile global atomic_float *p, float x, memory_order order, memory_scope scope) {
    return atomic_fetch_add_explicit(p, x, order, scope) + x;
}
#endif
