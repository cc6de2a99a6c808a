// Moves a result by so many ULP: away from zero, towards it, or as its bits have it, for a CLPROOF_WAY of 1, -1 or 0.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLPROOF_NUDGED(F, I, n, ulps) \
    __attribute__((overloadable)) F##n clproof_nudged(F##n x, int of_float, int of_double) { \
        I##n bits = as_##I##n(x); \
        I##n way = CLPROOF_WAY ? (I##n)CLPROOF_WAY : (((bits ^ bits >> 3 ^ bits >> 7) & 1) * 2 - 1); \
        F##n moved = as_##F##n(bits + way * (I)ulps); \
        return isnormal(x) && isnormal(moved) ? moved : x; \
    }
#define CLPROOF_NUDGED_IN(n) CLPROOF_NUDGED(float, int, n, of_float) CLPROOF_NUDGED(double, long, n, of_double)
CLPROOF_NUDGED_IN()
CLPROOF_NUDGED_IN(2)
CLPROOF_NUDGED_IN(3)
CLPROOF_NUDGED_IN(4)
CLPROOF_NUDGED_IN(8)
CLPROOF_NUDGED_IN(16)
