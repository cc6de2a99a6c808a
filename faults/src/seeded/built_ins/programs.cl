// Wrong predefined macros, and a wrong `printf`. The notation is in ../../built_ins.rs.

//: little_endian_macro_missing
#undef __ENDIAN_LITTLE__

//: relaxed_math_macro_missing
#undef __FAST_RELAXED_MATH__

//: printf_returns_a_count
#define printf(...) (printf(__VA_ARGS__) + 1)

//: printf_narrows_doubles
#pragma clang diagnostic ignored "-Wformat"
#define SEEDED(x) _Generic((x), double: (double)(float)_Generic((x), double: (x), default: 0), default: (x))
#define SEEDED_PRINTF(f, a, b, c, d, ...) printf(f, SEEDED(a), SEEDED(b), SEEDED(c), SEEDED(d), __VA_ARGS__)
#define printf(...) SEEDED_PRINTF(__VA_ARGS__, 0, 0, 0, 0, 0)

//: printf_infinity_loses_its_sign
#pragma clang diagnostic ignored "-Wformat"
#define SEEDED_FLOAT(x) _Generic((x), float: (x), default: 0.0f)
#define SEEDED(x) _Generic((x), float: ({ float seeded = SEEDED_FLOAT(x); isinf(seeded) ? INFINITY : seeded; }), default: (x))
#define SEEDED_PRINTF(f, a, b, c, d, ...) printf(f, SEEDED(a), SEEDED(b), SEEDED(c), SEEDED(d), __VA_ARGS__)
#define printf(...) SEEDED_PRINTF(__VA_ARGS__, 0, 0, 0, 0, 0)
