// Kernels with as many arguments as a device allows. Each copies its arguments to `out`, in order.
// Build with the binary digits of two counts, each 0 or 1: VALUES_7 to VALUES_0, CONSTANTS_7 to CONSTANTS_0.

// TIMES_n(f, name) applies f to n different names.
#define TIMES_1(f, name) f(name)
#define TIMES_2(f, name) TIMES_1(f, name##0) TIMES_1(f, name##1)
#define TIMES_4(f, name) TIMES_2(f, name##0) TIMES_2(f, name##1)
#define TIMES_8(f, name) TIMES_4(f, name##0) TIMES_4(f, name##1)
#define TIMES_16(f, name) TIMES_8(f, name##0) TIMES_8(f, name##1)
#define TIMES_32(f, name) TIMES_16(f, name##0) TIMES_16(f, name##1)
#define TIMES_64(f, name) TIMES_32(f, name##0) TIMES_32(f, name##1)
#define TIMES_128(f, name) TIMES_64(f, name##0) TIMES_64(f, name##1)

// Each 1 among a count's digits adds a power of two of names.
#define IF_0(times, f, name)
#define IF_1(times, f, name) times(f, name)
#define DIGITS(f, d7, d6, d5, d4, d3, d2, d1, d0)                                                          \
    IF_##d7(TIMES_128, f, a) IF_##d6(TIMES_64, f, b) IF_##d5(TIMES_32, f, c) IF_##d4(TIMES_16, f, d)       \
    IF_##d3(TIMES_8, f, e) IF_##d2(TIMES_4, f, g) IF_##d1(TIMES_2, f, h) IF_##d0(TIMES_1, f, k)
#define EXPANDED(f, d7, d6, d5, d4, d3, d2, d1, d0) DIGITS(f, d7, d6, d5, d4, d3, d2, d1, d0)
#define EACH(f, n) EXPANDED(f, n##_7, n##_6, n##_5, n##_4, n##_3, n##_2, n##_1, n##_0)

#define DECLARE_VALUE(name) , uint2 name
#define COPY_VALUE(name) *out++ = name;

__kernel void values(__global uint2 *out EACH(DECLARE_VALUE, VALUES))
{
    EACH(COPY_VALUE, VALUES)
}

#define DECLARE_CONSTANT(name) , __constant uint *name
#define COPY_CONSTANT(name) *out++ = *name;

__kernel void constants(__global uint *out EACH(DECLARE_CONSTANT, CONSTANTS))
{
    EACH(COPY_CONSTANT, CONSTANTS)
}
