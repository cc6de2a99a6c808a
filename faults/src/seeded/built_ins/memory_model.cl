// Wrong built-ins for the suite `memory_model` to catch. The notation is in ../../built_ins.rs.

//: every_order_is_relaxed
// Clang's own atomics take every type and address space, so one macro stands for all of a function's overloads.
#if __OPENCL_C_VERSION__ >= 200
#define SEEDED_RELAXED(f, ...) __opencl_atomic_##f(__VA_ARGS__, memory_order_relaxed, memory_scope_device)
#undef atomic_load
#undef atomic_load_explicit
#define atomic_load(p) SEEDED_RELAXED(load, p)
#define atomic_load_explicit(p, ...) atomic_load(p)
#undef atomic_store
#undef atomic_store_explicit
#define atomic_store(p, x) SEEDED_RELAXED(store, p, x)
#define atomic_store_explicit(p, x, ...) atomic_store(p, x)
#undef atomic_exchange
#undef atomic_exchange_explicit
#define atomic_exchange(p, x) SEEDED_RELAXED(exchange, p, x)
#define atomic_exchange_explicit(p, x, ...) atomic_exchange(p, x)
#undef atomic_fetch_add
#undef atomic_fetch_add_explicit
#define atomic_fetch_add(p, x) SEEDED_RELAXED(fetch_add, p, x)
#define atomic_fetch_add_explicit(p, x, ...) atomic_fetch_add(p, x)
#undef atomic_fetch_sub
#undef atomic_fetch_sub_explicit
#define atomic_fetch_sub(p, x) SEEDED_RELAXED(fetch_sub, p, x)
#define atomic_fetch_sub_explicit(p, x, ...) atomic_fetch_sub(p, x)
#undef atomic_fetch_or
#undef atomic_fetch_or_explicit
#define atomic_fetch_or(p, x) SEEDED_RELAXED(fetch_or, p, x)
#define atomic_fetch_or_explicit(p, x, ...) atomic_fetch_or(p, x)
#undef atomic_fetch_xor
#undef atomic_fetch_xor_explicit
#define atomic_fetch_xor(p, x) SEEDED_RELAXED(fetch_xor, p, x)
#define atomic_fetch_xor_explicit(p, x, ...) atomic_fetch_xor(p, x)
#undef atomic_fetch_and
#undef atomic_fetch_and_explicit
#define atomic_fetch_and(p, x) SEEDED_RELAXED(fetch_and, p, x)
#define atomic_fetch_and_explicit(p, x, ...) atomic_fetch_and(p, x)
#undef atomic_fetch_min
#undef atomic_fetch_min_explicit
#define atomic_fetch_min(p, x) SEEDED_RELAXED(fetch_min, p, x)
#define atomic_fetch_min_explicit(p, x, ...) atomic_fetch_min(p, x)
#undef atomic_fetch_max
#undef atomic_fetch_max_explicit
#define atomic_fetch_max(p, x) SEEDED_RELAXED(fetch_max, p, x)
#define atomic_fetch_max_explicit(p, x, ...) atomic_fetch_max(p, x)
#undef atomic_compare_exchange_strong
#undef atomic_compare_exchange_strong_explicit
#define atomic_compare_exchange_strong(p, e, x) SEEDED_RELAXED(compare_exchange_strong, p, e, x, memory_order_relaxed)
#define atomic_compare_exchange_strong_explicit(p, e, x, ...) atomic_compare_exchange_strong(p, e, x)
#undef atomic_compare_exchange_weak
#undef atomic_compare_exchange_weak_explicit
#define atomic_compare_exchange_weak(p, e, x) SEEDED_RELAXED(compare_exchange_weak, p, e, x, memory_order_relaxed)
#define atomic_compare_exchange_weak_explicit(p, e, x, ...) atomic_compare_exchange_weak(p, e, x)
#undef atomic_flag_test_and_set
#undef atomic_flag_test_and_set_explicit
#define atomic_flag_test_and_set(p) ((bool)SEEDED_RELAXED(exchange, p, 1))
#define atomic_flag_test_and_set_explicit(p, ...) atomic_flag_test_and_set(p)
#undef atomic_flag_clear
#undef atomic_flag_clear_explicit
#define atomic_flag_clear(p) SEEDED_RELAXED(store, p, 0)
#define atomic_flag_clear_explicit(p, ...) atomic_flag_clear(p)
#undef atomic_work_item_fence
#define atomic_work_item_fence(...) ((void)0)
#endif
#undef mem_fence
#define mem_fence(flags) ((void)0)
#undef read_mem_fence
#define read_mem_fence(flags) ((void)0)
#undef write_mem_fence
#define write_mem_fence(flags) ((void)0)

//: seq_cst_fence_is_only_acq_rel
#if __OPENCL_C_VERSION__ >= 200
void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
    atomic_work_item_fence(flags, order == memory_order_seq_cst ? memory_order_acq_rel : order, scope);
}
#endif

//: default_store_is_only_release
#if __OPENCL_C_VERSION__ >= 200
void atomic_store(volatile global atomic_int *p, int x) { atomic_store_explicit(p, x, memory_order_release); }
void atomic_store(volatile global atomic_uint *p, uint x) { atomic_store_explicit(p, x, memory_order_release); }
#endif

//: acquiring_compare_exchange_is_not_atomic
#if __OPENCL_C_VERSION__ >= 200
bool atomic_compare_exchange_strong_explicit(volatile global atomic_int *p, private int *expected, int x, memory_order a, memory_order b, memory_scope scope) {
    if (a != memory_order_acquire) return atomic_compare_exchange_strong_explicit(p, expected, x, a, b, scope);
    int wanted = *expected;
    *expected = atomic_load_explicit(p, a, scope);
    if (*expected != wanted) return false;
    for (volatile int pause = 0; pause < 20; pause++) {}
    atomic_store_explicit(p, x, memory_order_relaxed, scope);
    return true;
}
bool atomic_compare_exchange_strong_explicit(volatile global atomic_uint *p, private uint *expected, uint x, memory_order a, memory_order b, memory_scope scope) {
    if (a != memory_order_acquire) return atomic_compare_exchange_strong_explicit(p, expected, x, a, b, scope);
    uint wanted = *expected;
    *expected = atomic_load_explicit(p, a, scope);
    if (*expected != wanted) return false;
    for (volatile int pause = 0; pause < 20; pause++) {}
    atomic_store_explicit(p, x, memory_order_relaxed, scope);
    return true;
}
#endif

//: adding_zero_is_only_a_load
#if __OPENCL_C_VERSION__ >= 200
int atomic_fetch_add_explicit(volatile global atomic_int *p, int x, memory_order order, memory_scope scope) {
    return LITERAL(x) && x == 0 ? atomic_load_explicit(p, memory_order_acquire, scope) : atomic_fetch_add_explicit(p, x, order, scope);
}
int atomic_fetch_add_explicit(volatile global atomic_int *p, int x, memory_order order) {
    return LITERAL(x) && x == 0 ? atomic_load_explicit(p, memory_order_acquire) : atomic_fetch_add_explicit(p, x, order);
}
uint atomic_fetch_add_explicit(volatile global atomic_uint *p, uint x, memory_order order, memory_scope scope) {
    return LITERAL(x) && x == 0 ? atomic_load_explicit(p, memory_order_acquire, scope) : atomic_fetch_add_explicit(p, x, order, scope);
}
uint atomic_fetch_add_explicit(volatile global atomic_uint *p, uint x, memory_order order) {
    return LITERAL(x) && x == 0 ? atomic_load_explicit(p, memory_order_acquire) : atomic_fetch_add_explicit(p, x, order);
}
#endif
