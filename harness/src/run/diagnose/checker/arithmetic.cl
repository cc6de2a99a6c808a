// Reports arithmetic that has no defined result. The functions are inlined and have no lines of their own.
#define CLPROOF_INLINED __attribute__((always_inline, nodebug))

#pragma clang diagnostic error "-Wunsequenced"

// Clang's sanitiser calls these.
#define CLPROOF_HANDLER(name, number) CLPROOF_INLINED void __ubsan_handle_##name##_minimal(void) { CLPROOF_REPORT(number); }
CLPROOF_HANDLER(add_overflow, 0)
CLPROOF_HANDLER(sub_overflow, 0)
CLPROOF_HANDLER(mul_overflow, 0)
CLPROOF_HANDLER(negate_overflow, 0)
CLPROOF_HANDLER(divrem_overflow, 1)
CLPROOF_HANDLER(float_cast_overflow, 2)

// A comparison gives 1 for scalars and -1 for vectors, and `any` sees only the sign.
#define CLPROOF_REPORT_IF(condition, number) if (any(condition) || any(-(condition))) CLPROOF_REPORT(number)
#define CLPROOF_THREE(name, a, b, c, condition, number) ({ \
    __auto_type clproof_a = (a); __auto_type clproof_b = (b); __auto_type clproof_c = (c); \
    CLPROOF_REPORT_IF(condition, number); \
    name(clproof_a, clproof_b, clproof_c); })
#define CLPROOF_PAST_24_BITS(x) ((x) << 8 >> 8 != (x))

#define clamp(a, b, c) CLPROOF_THREE(clamp, a, b, c, clproof_b > clproof_c, 3)
#define smoothstep(a, b, c) CLPROOF_THREE(smoothstep, a, b, c, clproof_a >= clproof_b, 4)
#define mix(a, b, c) CLPROOF_THREE(mix, a, b, c, clproof_c < 0 || clproof_c > 1, 5)
#define mad24(a, b, c) CLPROOF_THREE(mad24, a, b, c, CLPROOF_PAST_24_BITS(clproof_a) || CLPROOF_PAST_24_BITS(clproof_b), 6)
#define mul24(a, b) ({ \
    __auto_type clproof_a = (a); __auto_type clproof_b = (b); \
    CLPROOF_REPORT_IF(CLPROOF_PAST_24_BITS(clproof_a) || CLPROOF_PAST_24_BITS(clproof_b), 6); \
    mul24(clproof_a, clproof_b); })

// An integer wraps, but a floating-point value must lie between the two bounds once its fraction is gone.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLPROOF_IS(x, T) __builtin_types_compatible_p(__typeof__(+(x)), T)
#define CLPROOF_CONVERT(name, n, least, greatest, ...) ({ \
    __auto_type clproof_from = (__VA_ARGS__); \
    double##n clproof_whole = trunc(convert_double##n(clproof_from)); \
    if (CLPROOF_IS(clproof_from, float##n) || CLPROOF_IS(clproof_from, double##n)) \
        CLPROOF_REPORT_IF(!(clproof_whole >= least && clproof_whole <= greatest), 2); \
    name(clproof_from); })

// Where every sampler filters linearly or takes normalised coordinates, none may be given integer ones.
#ifdef CLPROOF_NO_PLAIN_SAMPLER
#define CLPROOF_SAMPLED(sampler, at) (CLPROOF_IS(at, int) || CLPROOF_IS(at, int2) || CLPROOF_IS(at, int4) ? CLPROOF_REPORT(7) : 0)
#define CLPROOF_UNSAMPLED(at) 0
#define CLPROOF_THIRD(a, b, c, ...) c
#define CLPROOF_IMAGE(name, image, ...) \
    (CLPROOF_THIRD(__VA_ARGS__, CLPROOF_SAMPLED, CLPROOF_UNSAMPLED, 0)(__VA_ARGS__), name(image, __VA_ARGS__))
#define read_imagef(...) CLPROOF_IMAGE(read_imagef, __VA_ARGS__)
#define read_imagei(...) CLPROOF_IMAGE(read_imagei, __VA_ARGS__)
#define read_imageui(...) CLPROOF_IMAGE(read_imageui, __VA_ARGS__)
#endif
