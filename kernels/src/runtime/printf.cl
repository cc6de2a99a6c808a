// Each SHOW prints "clproof LINE [TEXT]", and the comment behind it gives [TEXT]. Where the
// specification allows several texts, " or " stands between them. One work-item runs each kernel.

#define QUOTE(x) #x
#define NUMBER(x) QUOTE(x)
#define SHOW(format, value) failures += printf("clproof " NUMBER(__LINE__) " [" format "]\n", value) != 0;
#define KERNEL(name) __kernel void name(__global uint *out, int one) { uint failures = 0;
#define END out[0] = failures; }

KERNEL(integers)
    SHOW("%d", -42 * one) // [-42]
    SHOW("%i", INT_MIN * one) // [-2147483648]
    SHOW("%u", UINT_MAX * one) // [4294967295]
    SHOW("%5d", 42 * one) // [   42]
    SHOW("%-5d", 42 * one) // [42   ]
    SHOW("%05d", -42 * one) // [-0042]
    SHOW("%+d", 42 * one) // [+42]
    SHOW("% d", 42 * one) // [ 42]
    SHOW("%6.4d", 42 * one) // [  0042]
    SHOW("%o", 64 * one) // [100]
    SHOW("%#o", 64 * one) // [0100]
    SHOW("%x", 0xbeef * one) // [beef]
    SHOW("%#X", 0xbeef * one) // [0XBEEF]
    SHOW("%hhd", (char)(-3 * one)) // [-3]
    SHOW("%hu", (ushort)(65535 * one)) // [65535]
END

KERNEL(floats)
    SHOW("%f", 1.5f * one) // [1.500000]
    SHOW("%.2f", -0.25f * one) // [-0.25]
    SHOW("%8.1f", 10.5f * one) // [    10.5]
    SHOW("%+08.2f", 1.5f * one) // [+0001.50]
    SHOW("%.1f", 0.96875f * one) // [1.0]
    SHOW("%e", 1024.0f * one) // [1.024000e+03]
    SHOW("%.2E", 0.125f * one) // [1.25E-01]
    SHOW("%g", 0.5f * one) // [0.5]
    SHOW("%G", 16777216.0f * one) // [1.67772E+07]
    SHOW("%.1a", 1.5f * one) // [0x1.8p+0] or [0x3.0p-1] or [0x6.0p-2] or [0xc.0p-3]
END

KERNEL(text)
    SHOW("%c", 'q' * one) // [q]
    SHOW("%3c", 'q' * one) // [  q]
    SHOW("%s", "word") // [word]
    SHOW("%6s", "word") // [  word]
    SHOW("%-6s", "word") // [word  ]
    SHOW("%.2s", "word") // [wo]
    SHOW("%d%%", 100 * one) // [100%]
END

KERNEL(vectors)
    SHOW("%v2hld", (int2)(1, -2) * one) // [1,-2]
    SHOW("%v3hlu", (uint3)(1, 2, 3) * (uint)one) // [1,2,3]
    SHOW("%#v4hhx", (uchar4)(250, 251, 252, 253) * (uchar)one) // [0xfa,0xfb,0xfc,0xfd]
    SHOW("%2v8hd", (short8)(1, 2, 3, 4, 5, 6, 7, -8) * (short)one) // [ 1, 2, 3, 4, 5, 6, 7,-8]
    SHOW("%v16hhu", (uchar16)((uchar8)(1), (uchar8)(2)) * (uchar)one) // [1,1,1,1,1,1,1,1,2,2,2,2,2,2,2,2]
    SHOW("%.1v4hlf", (float4)(1.0f, 2.5f, -3.0f, 4.0f) * (float)one) // [1.0,2.5,-3.0,4.0]
END

#ifndef __EMBEDDED_PROFILE__
KERNEL(longs)
    SHOW("%ld", -5000000000L * one) // [-5000000000]
    SHOW("%lu", ULONG_MAX * one) // [18446744073709551615]
    SHOW("%lx", 0x123456789abcdefL * one) // [123456789abcdef]
    SHOW("%v2ld", (long2)(-1, 5000000000L) * (long)one) // [-1,5000000000]
END
#endif

// Work-items may mix their output, so each prints one character of its own.
__kernel void items(void)
{
    printf("%c", (int)('A' + get_global_id(0)));
}

// Each kernel below is compiled only when it is asked for, so that a compiler's refusal hides no other.
// In a text, * stands for any characters.

#ifdef WITH_special_values
#define INFINITE as_float(0x7f800000 * one)
#define NOT_A_NUMBER as_float(0x7fc00000 * one)
KERNEL(special_values)
    SHOW("%f", INFINITE) // [inf] or [infinity]
    SHOW("%e", -INFINITE) // [-inf] or [-infinity]
    SHOW("%+g", INFINITE) // [+inf] or [+infinity]
    SHOW("%a", INFINITE) // [inf] or [infinity]
    SHOW("%F", INFINITE) // [INF] or [INFINITY]
    SHOW("%G", -INFINITE) // [-INF] or [-INFINITY]
    SHOW("%010f", INFINITE) // [       inf] or [  infinity]
    SHOW("%-9.1f", INFINITE) // [inf      ] or [infinity ]
    SHOW("%.3f", NOT_A_NUMBER) // [nan] or [nan(*)]
    SHOW("%g", NOT_A_NUMBER) // [nan] or [nan(*)]
    SHOW("%E", NOT_A_NUMBER) // [NAN] or [NAN(*)]
    SHOW("%A", NOT_A_NUMBER) // [NAN] or [NAN(*)]
    SHOW("%.1f", as_float(0x80000000 * one)) // [-0.0]
    SHOW("%v2hlf", (float2)(INFINITE, -INFINITE)) // [inf,-inf] or [infinity,-infinity]
END
#endif

#ifdef WITH_halves
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
KERNEL(halves)
    SHOW("%f", (half)1.5f * (half)one) // [1.500000]
    SHOW("%.10f", (half)-1.0009765625f * (half)one) // [-1.0009765625]
    SHOW("%g", HALF_MAX * (half)one) // [65504]
    SHOW("%.2e", (half)0.125f * (half)one) // [1.25e-01]
    SHOW("%.2v2hf", (half2)((half)0.25f, (half)-8.0f) * (half)one) // [0.25,-8.00]
    SHOW("%v3hg", (half3)((half)1.0f, (half)2.5f, (half)2048.0f) * (half)one) // [1,2.5,2048]
    SHOW("%.0v8hf", (half8)((half4)((half)3.0f), (half4)((half)4.0f)) * (half)one) // [3,3,3,3,4,4,4,4]
END
#endif

#ifdef WITH_doubles
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
KERNEL(doubles)
    SHOW("%f", 4294967297.5 * one) // [4294967297.500000]
    SHOW("%.15f", 0x1.0000000001p0 * one) // [1.000000000000909]
    SHOW("%e", -1e300 * one) // [-1.000000e+300]
    SHOW("%G", 1e-300 * one) // [1E-300]
    SHOW("%.16g", 9007199254740991.0 * one) // [9007199254740991]
    SHOW("%.1v2lf", (double2)(16777217.0, -0.5) * (double)one) // [16777217.0,-0.5]
    SHOW("%v3lg", (double3)(1e100, 2.0, -3.5) * (double)one) // [1e+100,2,-3.5]
    SHOW("%.0v8lf", (double8)((double4)(3.0), (double4)(4.0)) * (double)one) // [3,3,3,3,4,4,4,4]
END
#endif

// The text of a pointer is the driver's choice. For each address space, the first two must agree and the third must differ.
#ifdef WITH_pointers
__constant uint table[2] = {1, 2};
KERNEL(pointers)
    __local uint shared[2]; uint own[2];
    SHOW("%p", (__global void *)out) // [*]
    SHOW("%p", (__global void *)(out + one - 1)) // [*]
    SHOW("%p", (__global void *)(out + one)) // [*]
    SHOW("%p", (__constant void *)table) // [*]
    SHOW("%p", (__constant void *)(table + one - 1)) // [*]
    SHOW("%p", (__constant void *)(table + one)) // [*]
    SHOW("%p", (__local void *)shared) // [*]
    SHOW("%p", (__local void *)(shared + one - 1)) // [*]
    SHOW("%p", (__local void *)(shared + one)) // [*]
    SHOW("%p", (__private void *)own) // [*]
    SHOW("%p", (__private void *)(own + one - 1)) // [*]
    SHOW("%p", (__private void *)(own + one)) // [*]
END
#endif
