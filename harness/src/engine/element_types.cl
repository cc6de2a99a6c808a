// Probes of a type T, which follow the user's program. Each writes up to 65 words.

// The kind and the size of its scalars, and then their number; 0 for a struct.
#define CLPROOF_IS(T, U, kind, size, width) (__builtin_types_compatible_p(T, U) * ((kind << 4 | size) << 8 | width))
#define CLPROOF_WIDTHS(T, U, kind, size) \
    (CLPROOF_IS(T, U, kind, size, 1) + CLPROOF_IS(T, U##2, kind, size, 2) + CLPROOF_IS(T, U##3, kind, size, 3) + \
     CLPROOF_IS(T, U##4, kind, size, 4) + CLPROOF_IS(T, U##8, kind, size, 8) + CLPROOF_IS(T, U##16, kind, size, 16))
#define CLPROOF_INTEGERS(T, U, size) (CLPROOF_WIDTHS(T, U, 1, size) + CLPROOF_WIDTHS(T, u##U, 0, size))

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLPROOF_DOUBLES(T) CLPROOF_WIDTHS(T, double, 2, 8)
#else
#define CLPROOF_DOUBLES(T) 0
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CLPROOF_HALVES(T) CLPROOF_WIDTHS(T, half, 2, 2)
#else
#define CLPROOF_HALVES(T) 0
#endif

#define CLPROOF_TYPE(T, to) \
    to[0] = CLPROOF_INTEGERS(T, char, 1) + CLPROOF_INTEGERS(T, short, 2) + CLPROOF_INTEGERS(T, int, 4) + \
            CLPROOF_INTEGERS(T, long, 8) + CLPROOF_HALVES(T) + CLPROOF_WIDTHS(T, float, 2, 4) + CLPROOF_DOUBLES(T);

// Its size, and its bytes when every member is 1. Initialisers that are left over are only a warning.
#define CLPROOF_8 1, 1, 1, 1, 1, 1, 1, 1
#define CLPROOF_ONES(T, to) \
    to[0] = sizeof(T); \
    if (sizeof(T) <= 256) { \
        T clproof_ones = {CLPROOF_8, CLPROOF_8, CLPROOF_8, CLPROOF_8, CLPROOF_8, CLPROOF_8, CLPROOF_8, CLPROOF_8}; \
        for (uint clproof_at = 0; clproof_at < sizeof(T); clproof_at++) \
            ((global uchar *)(to + 1))[clproof_at] = ((uchar *)&clproof_ones)[clproof_at]; \
    }
