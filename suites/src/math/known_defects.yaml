version: 1
expectations:
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = tanpi\(.*expected -0\.0, got 0\.0(,|$)'
    reason: tanpi of an integer is always +0
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; tanpi(n) is copysign(0, n) for even n, and copysign(0, -n) for odd n
    shown_by: math::tanpi::f32

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = fract\(.* a = -(0\.0|inf),.* r\S*: expected -0\.0, got 0\.0(,|$)'
    reason: fract(-0) and fract(-inf) are +0
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; both return -0
    shown_by: math::fract::f32

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = sign\(.* a = -0\.0,.*expected -0\.0, got 0\.0(,|$)'
    reason: sign(-0) is +0
    clause: OpenCL C, Common Functions; sign returns -0.0 if x = -0.0
    shown_by: math::sign::f32

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = lgamma_r\(.* s\S*: expected -?[01], got -?[01](,|$)'
    reason: lgamma_r stores 1 where the gamma function is negative, and 0 where it is positive
    clause: OpenCL C, Math Functions; the sign of the gamma function is returned in signp
    shown_by: math::generic_pointers::f32

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = normalize\(.*expected -0\.0, got 0\.0(,|$)'
    reason: normalize of zeros loses their signs
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize(v) returns v if all its elements are zero
    shown_by: math::normalize::f32

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = normalize\(.* a = [^:]*(NaN|inf)[^:]*: expected'
    reason: normalize has no edge cases for NaN and infinite elements
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; a NaN gives all NaNs, and an infinite element counts as 1
    shown_by: math::normalize::f32

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = normalize\(.*subnormal[^:]*: expected \S+ within'
    reason: normalize loses precision on a vector of subnormal length
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize has no extraordinary precision loss due to underflow
    shown_by: math::normalize::f32

  # sin((float2)(1e-20f, 1e10f)).x is 0.0115.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = (half_)?(sin|cos|tan|sincos)\(.* float\d+ a = -?(\S+e-\d+|0\.00)'
    reason: sin, cos and tan of a small component of a float vector are wrong when another component is large
    clause: OpenCL C, Relative Error as ULPs; vector functions operate component-wise
    shown_by: math::cos::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = (sin|cos|tan)pi\(.*expected -?0\.0, got -?0\.0(,|$)'
    reason: sinpi, cospi and tanpi give zeros of the wrong sign
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; sinpi(n), cospi(n + 0.5) and tanpi(n) have prescribed signs
    shown_by: math::cospi::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = atanpi\(.*double\d* a = -0\.0,.*expected -0\.0, got 0\.0(,|$)'
    reason: atanpi(-0) of double is +0
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; atanpi(-0) = -0
    shown_by: math::atanpi::f64

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = fract\(.* a = -(0\.0|inf),.* r\S*: expected -0\.0, got 0\.0(,|$)'
    reason: fract(-0) and fract(-inf) are +0
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; both return -0
    shown_by: math::fract::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = tanh\(.*float\d* a = -?inf,.*got -?0\.99999994'
    reason: tanh of an infinite float is just below 1
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; tanh(inf) returns 1
    shown_by: math::tanh::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = (sinh|cosh)\(.*double\d* a = -?710\.47.*got NaN'
    reason: sinh and cosh of double are NaN just before they overflow
    clause: OpenCL C, Relative Error as ULPs; 4 ULP
    shown_by: math::cosh::f64

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = exp\(.*double\d* a = 709\.7827.*got inf'
    reason: exp of double overflows too early
    clause: OpenCL C, Relative Error as ULPs; infinity is allowed only within the bound
    shown_by: math::exp::f64

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = ldexp\(.*(float|double)\d+ a.*: expected [^,]*(subnormal|0\.0|e-3\d+)[^,]*, got [^,]*, 1\.00 ULP off'
    reason: ldexp of a vector rounds a subnormal result twice
    clause: OpenCL C, Relative Error as ULPs; ldexp is correctly rounded
    shown_by: math::ldexp::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = nan\(.*expected a quiet NaN, got NaN'
    reason: nan gives signalling NaNs
    clause: OpenCL C, Math Functions; nan returns a quiet NaN
    shown_by: math::nan::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = lgamma_r\(.* s\S*: expected 0, got -?1(,|$)'
    reason: lgamma_r stores a sign at the poles
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; lgamma_r returns 0 in signp if x is zero or a negative integer
    shown_by: math::generic_pointers::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = normalize\(a\) with (literal )?(float|double) a = NaN.*got 0\.0'
    reason: normalize of a scalar NaN is 0
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize returns NaNs if any element is a NaN
    shown_by: math::normalize::f32

  # o[0] = trunc(NAN); leaves o[0] as it was.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: 'literal \w+ [abc] = ([^:]*NaN[^:]*: expected .*the output''s poison|.*the output''s poison.*(where|store nothing, such as) .*NaN)'
    reason: some functions of a literal NaN store no result
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; a NaN argument gives a NaN
    shown_by: math::trunc::f32

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [math::*]
    message: '^r = rint\(a\) with literal .*the output''s poison'
    reason: rint of a literal stores no result
    clause: OpenCL C, Math Functions; rint rounds to the nearest even integral value
    shown_by: math::rint::f32

  # The library selects among sixteen 32-bit lanes with a mask for eight 64-bit ones. Run on 5.0; 3.1's library
  # has the same code for frexp.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    device: skylake-avx512
    tests: [math::*]
    message: '^r = (pow[nr]?|rootn|frexp)\(.*double(8|16) a'
    reason: with AVX-512, pow, pown, powr, rootn and frexp of double8 and double16 mix up their components
    clause: OpenCL C, Math Functions; vector functions operate component-wise
    shown_by: math::frexp::f64

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    device: skylake-avx512
    tests: [math::fmod::f64, math::remainder::f64, math::remquo::f64, math::*::parts::f64, math::*pointers::f64]
    status: timeout
    provoke: false
    message: '^r = (fmod|remainder|remquo|fract)\('
    reason: with AVX-512, fmod, remainder and remquo of double8 and double16 never return for some arguments
    clause: OpenCL C, Math Functions; vector functions operate component-wise

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = pown\(.*float\d* a.* int\d* b = 0,.*expected 1\.0, got (1\.0000001|0\.9999999)'
    reason: pown(x, 0) of float can be one ULP off 1
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; pown(x, 0) is 1 for any x
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: math::pown::f32

  # With CL_CONFIG_CPU_TARGET_ARCH=core-avx2 it is right.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::fmod::f64, math::fmod::f32, math::unoptimised::parts::*, math::smoke::*]
    message: '^r = fmod\(.* b = \S+( \(subnormal\)|e-30?8),.*expected -?0\.0, got \S+( \(subnormal\)|e-30?8)'
    reason: with AVX-512, fmod of a multiple of a subnormal or nearly subnormal number gives that number and not zero
    clause: OpenCL C, Relative Error as ULPs; fmod is exact
    shown_when: the processor has AVX-512

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = half_exp2\(.* a = -?0\.0,.*got 0\.99992'
    reason: half_exp2(0) is not 1
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; half_ functions have the edge cases of the others, and exp2(0) is 1
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: math::half_exp2::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = fract\(.*half\d* a = (-0\.0|-?inf|NaN)'
    reason: fract of half has no edge cases
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; fract of -0, of infinities and of NaN is prescribed
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: math::fract::f16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = lgamma_r\(.*( s\S*: expected 0, got -?1|\(subnormal\), -cl-denorms-are-zero, .* s\S*: expected -1, got 1)(,|$)'
    reason: lgamma_r stores a sign at the poles
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; lgamma_r returns 0 in signp if x is zero or a negative integer
    shown_by: math::generic_pointers::f16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = clamp\(.* [bc] = NaN'
    reason: clamp does not pass over a limit that is NaN
    clause: OpenCL C, Common Functions; clamp returns fmin(fmax(x, minval), maxval)
    shown_by: math::clamp::f16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = step\(.* = NaN.*expected 1\.0, got 0\.0'
    reason: step of vectors is 0 for a NaN
    clause: OpenCL C, Common Functions; step returns 0.0 if x < edge, otherwise 1.0
    shown_by: math::step::f32

  # length((half)-2) is -2, and length((half2)(0.05, 0)) is infinite.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = (length|distance|normalize)\([ab, ]+\) with (literal )?half\d* a'
    reason: length, distance and normalize of half keep the sign of a scalar, and overflow on short vectors
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; they have no overflow or extraordinary precision loss
    shown_by: math::distance::f16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = normalize\(.* a = (\((-?0\.0(, )?)+\)|[^:]*(NaN|inf))[^:]*: expected'
    reason: normalize has no edge cases for zero, NaN and infinite vectors
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize(v) is prescribed for each
    shown_by: math::normalize::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = (ldexp\(a, b\) with half\d+ a, (literal )?int b|dot\(a, b\) with (literal )?half a).*CL_BUILD_PROGRAM_FAILURE.*Symbols not found'
    reason: the library lacks dot of scalar half, and ldexp of a half vector and an int
    clause: OpenCL API, clBuildProgram; a valid program builds
    shown_by: math::dot::f16

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = (sin|cos|tan)pi\('
    reason: sinpi, cospi and tanpi multiply by a rounded pi
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; their zeros and poles are prescribed, and the bound is 4 or 6 ULP
    shown_by: math::cospi::f32

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = (sin|cos|tan|sincos)\(.*double\d* a = 5\.319372648326541e255'
    reason: the host library's cos and tan are up to 15 ULP off at the double nearest to a multiple of pi/2
    clause: OpenCL C, Relative Error as ULPs; 4 and 5 ULP
    shown_by: math::sincos::f64

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = ldexp\(.*(float|double)\d+ a = [^:]* int b'
    reason: ldexp of a vector reads its scalar exponent as a vector
    clause: OpenCL C, Math Functions; ldexp(floatn, int)
    shown_by: math::ldexp::f32

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = fract\(.* a = (-0\.0|-?inf),'
    reason: fract has no edge cases for -0 and infinities
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; they return a zero of their sign
    shown_by: math::fract::f32

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = remquo\(.* s\S*: expected'
    reason: remquo stores only three bits of the quotient, and not 0 with a NaN
    clause: OpenCL C, Math Functions; remquo calculates the lower seven bits of the quotient
    shown_by: math::remquo::f32

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = lgamma_r\(.* s\S*: expected 0, got -?1(,|$)'
    reason: lgamma_r stores a sign at the poles
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; lgamma_r returns 0 in signp if x is zero or a negative integer
    shown_by: math::lgamma_r::f32

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = clamp\(.* [abc] = NaN'
    reason: clamp does not pass over a NaN
    clause: OpenCL C, Common Functions; clamp returns fmin(fmax(x, minval), maxval)
    shown_by: math::clamp::f32

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::*]
    message: '^r = sign\(.* a = -?0\.0,.*expected -?0\.0, got -?0\.0(,|$)'
    reason: sign(+0) is -0
    clause: OpenCL C, Common Functions; sign returns +0.0 if x = +0.0
    shown_by: math::sign::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = a [-+*] b with .*literal \w+ [ab] = -?0\.0,.*expected (-?0\.0|NaN), got -?0\.0|r = a \* b \+ c.* literal \w+ [abc] = -?0\.0,.*expected (-?0\.0|NaN),'
    reason: sums and products with a literal zero are folded as if there were no -0, infinity or NaN
    clause: OpenCL C, Relative Error as ULPs; addition, subtraction and multiplication are IEEE 754 compliant
    shown_by: math::add::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (a / b|half_divide\(a, b\)) with .*literal \w+ b = -?0\.0,.*the output''s poison'
    reason: a division by a literal zero stores no result
    clause: OpenCL C, Arithmetic Operators; it gives an infinity or NaN as IEEE 754 prescribes
    shown_by: math::divide::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = fma\(.*(literal float\d* [ab] = -?0\.0,.*expected (-?0\.0|NaN)|float\d* a.*expected 0\.0, got -0\.0)'
    reason: fma gives -0 for -0 + 0, and drops a product with a literal zero
    clause: OpenCL C, Math Functions; the edge cases of fma are those of IEEE 754
    shown_by: math::flushed::arithmetic::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = a [-+*] b with .*literal \w+ [ab] = -?0\.0,.*expected (-?0\.0|NaN), got -?0\.0|r = a \* b \+ c.* literal \w+ [abc] = -?0\.0,.*expected (-?0\.0|NaN),'
    reason: sums and products with a literal zero are folded as if there were no -0, infinity or NaN
    clause: OpenCL C, Relative Error as ULPs; addition, subtraction and multiplication are IEEE 754 compliant
    shown_by: math::add::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (a / b|half_divide\(a, b\)) with .*literal \w+ b = -?0\.0,.*the output''s poison'
    reason: a division by a literal zero stores no result
    clause: OpenCL C, Arithmetic Operators; it gives an infinity or NaN as IEEE 754 prescribes
    shown_by: math::divide::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = fma\(.*float\d* a.*expected 0\.0, got -0\.0'
    reason: fma gives -0 for -0 + 0
    clause: OpenCL C, Math Functions; the edge cases of fma are those of IEEE 754
    shown_by: math::flushed::arithmetic::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (sin|cos|tan)pi\(.*expected -?0\.0, got -?0\.0(,|$)'
    reason: sinpi, cospi and tanpi give zeros of the wrong sign
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; sinpi(n), cospi(n + 0.5) and tanpi(n) have prescribed signs
    shown_by: math::cospi::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = fract\(.* a = -(0\.0|inf),.* r\S*: expected -0\.0, got 0\.0(,|$)'
    reason: fract(-0) and fract(-inf) are +0
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; both return -0
    shown_by: math::fract::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = rootn\(.* a = -?\S+e-38,.*got -?0\.0'
    reason: rootn flushes a result just above the least normal float
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::rootn::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = erfc\(.* a = \d\.\d+,.* \d\d\.\d\d ULP off'
    reason: erfc is up to 58 ULP off
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::erfc::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = tgamma\(.* a = .*within 16 ULP, got [^,]*, \d{2,4}\.\d\d ULP off'
    reason: tgamma is up to thousands of ULP off
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::tgamma::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = tgamma\(.* a = -(0\.0,.*expected -inf|\S+ \(subnormal\),.*expected -inf within 16 ULP|.*expected -?(0\.0|\S+ \(subnormal\)|\S+e-3\d+) within 16 ULP), got (-?inf|NaN)'
    reason: tgamma of a negative argument is infinite or NaN where it should underflow, and +inf at -0
    clause: OpenCL C, Relative Error as ULPs, and C99 F.9; 16 ULP, and tgamma(-0) is -inf
    shown_by: math::tgamma::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = lgamma(_r)?\(.* a = -inf,.*got -inf'
    reason: lgamma(-inf) is -inf
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; lgamma(-inf) returns +inf
    shown_by: math::generic_pointers::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = remainder\(.*( b = \S+ \(subnormal\)|literal \w+ a = -?0\.0,).*expected -?0\.0, got -?0\.0(,|$)'
    reason: remainder by a subnormal, or of a literal zero, gives a zero of the wrong sign
    clause: OpenCL C, Math Functions; a zero remainder has the sign of x
    shown_by: math::remainder::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = nextafter\(.* a = -?0\.0,.* b = -?0\.0,.*expected -?0\.0, got -?0\.0(,|$)'
    reason: nextafter of two zeros returns the first
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; nextafter returns y if x equals y
    shown_by: math::nextafter::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: 'half.*CL_BUILD_PROGRAM_FAILURE.*Can''t find clc function'
    reason: the device reports cl_khr_fp16, but the library has no functions of half
    clause: OpenCL API, clBuildProgram; a valid program builds
    shown_by: math::acos::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = fma\(a, b, c\) with (literal )?(half|double)\d* a = '
    reason: fma of half and double rounds its product
    clause: OpenCL C, Math Functions; rounding of intermediate products shall not occur
    shown_by: math::flushed::arithmetic::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (sin|cos|tan)\(.*double\d* a = '
    reason: sin, cos and tan of double are far off near multiples of pi/2
    clause: OpenCL C, Relative Error as ULPs; 4 ULP
    shown_by: math::cos::f64

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = sign\(.* a = -0\.0,.*expected -0\.0, got 0\.0(,|$)'
    reason: sign(-0) is +0
    clause: OpenCL C, Common Functions; sign returns -0.0 if x = -0.0
    shown_by: math::sign::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (fast_)?normalize\(.*expected -0\.0, got 0\.0(,|$)'
    reason: normalize of zeros loses their signs
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize(v) returns v if all its elements are zero
    shown_by: math::fast_normalize::f32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = normalize\(.* a = [^:]*(NaN|inf)[^:]*: expected'
    reason: normalize gets NaN and infinite elements wrong
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; a NaN gives all NaNs, and an infinite element counts as 1
    shown_by: math::normalize::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = sign\(.* a = -0\.0,.*expected -0\.0, got 0\.0(,|$)'
    reason: sign(-0) is +0
    clause: OpenCL C, Common Functions; sign returns -0.0 if x = -0.0
    shown_by: math::sign::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (fast_)?normalize\(.*expected -0\.0, got 0\.0(,|$)'
    reason: normalize of zeros loses their signs
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize(v) returns v if all its elements are zero
    shown_by: math::fast_normalize::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = normalize\(.* a = [^:]*(NaN|inf)[^:]*: expected'
    reason: normalize gets NaN and infinite elements wrong
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; a NaN gives all NaNs, and an infinite element counts as 1
    shown_by: math::normalize::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (sin|cos|tan)pi\(.*expected -?0\.0, got -?0\.0(,|$)'
    reason: sinpi, cospi and tanpi give zeros of the wrong sign
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; sinpi(n), cospi(n + 0.5) and tanpi(n) have prescribed signs
    shown_by: math::cospi::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = erfc\(.* a = \d\.\d+,.* \d\d\.\d\d ULP off'
    reason: erfc is up to 58 ULP off
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::erfc::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = nextafter\(.* a = -?0\.0,.* b = -?0\.0,.*expected -?0\.0, got -?0\.0(,|$)'
    reason: nextafter of two zeros returns the first
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; nextafter returns y if x equals y
    shown_by: math::nextafter::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    status: crash
    message: '^r = \w+\(a, (b, )?(&s|\w+_pointer)\).*SIGABRT'
    reason: the compiler aborts on a program of functions with pointer results
    clause: OpenCL API, clBuildProgram; a valid program builds
    shown_by: math::fract::f16

  # rootn(3.4028117e38f, 1) is infinite.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::*]
    message: '^r = rootn\(.*float\d* a = -?3\.4028\d+e38,.* b = 1,.*got -?inf'
    reason: rootn(x, 1) of the greatest floats is infinite
    clause: OpenCL C, Relative Error as ULPs; infinity is allowed only within the bound of 16 ULP
    shown_by: math::rootn::f32 --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::*]
    message: '^r = fdim\(a, b\) with literal \w+ a = -?inf, literal \w+ b = -?inf,.*got NaN'
    reason: fdim of two equal literal infinities is NaN
    clause: OpenCL C, Math Functions; fdim is +0 if x is less than or equal to y
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: math::fdim::f16 --level full

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = lgamma_r\(.* s\S*: expected 0, got -?1(,|$)'
    reason: lgamma_r stores a sign at the poles
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; lgamma_r returns 0 in signp if x is zero or a negative integer
    shown_by: math::generic_pointers::f32

  # o[0] = remainder(FLT_MAX, 3.0f); A loaded FLT_MAX is right, and so is fmod.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::remainder::greatest_literal]
    status: timeout
    provoke: false
    message: '^r = remainder\('
    reason: a kernel with the remainder of a literal FLT_MAX never ends
    clause: OpenCL C, Math Functions; remainder is defined for every finite x and every y but zero

  # atan2(1e-45f, 1e-45f) is NaN. Each of the following is right without the option.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::flushed::*]
    message: '^r = (atan2(pi)?|pow|normalize)\(.*\(subnormal\).*got NaN'
    reason: with -cl-denorms-are-zero, atan2, atan2pi, pow and normalize of subnormals can be NaN
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_by: math::flushed::geometric::f32 --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::flushed::*::f64]
    message: '^r = atan2pi\(.*(e-30\d|e29\d|e30\d).*within 6 ULP, got -?\d'
    reason: with -cl-denorms-are-zero, atan2pi of double loses precision near the least normal numbers
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_by: math::flushed::inverse_trigonometric::f64 --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::flushed::*]
    message: '^r = (exp|exp2|exp10|pow[nr]?)\(.*\(subnormal\) within \d+ ULP, got -?(2\.2250738585072014e-308|1\.1754944e-38),'
    reason: with -cl-denorms-are-zero, a result just below the least normal number is raised to it
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: math::flushed::exponential::f64 --level full

  # rsqrt((float8)8.538263e37f) is 2.4e-19, not 1.1e-19.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::flushed::power::f32]
    message: '^r = rsqrt\(.*float(8|16) a = \S+e3[78],'
    reason: with -cl-denorms-are-zero, rsqrt of the greatest floats in a wide vector is twice too large
    clause: OpenCL C, Relative Error as ULPs; 2 ULP
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: math::flushed::power::f32 --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::flushed::*]
    message: '^r = (remainder|remquo)\(.* b = \S+(e-38|e-30[78]| \(subnormal\)),'
    reason: with -cl-denorms-are-zero, remainder and remquo misround the quotient for the least divisors
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_by: math::flushed::parts::f32 --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::flushed::*]
    message: '^r = (frexp|ilogb)\(.* a = \S+ \(subnormal\)'
    reason: with -cl-denorms-are-zero, frexp and ilogb of a subnormal are right neither for it nor for zero
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_by: math::flushed::parts::f32 --level full

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (atan|atanpi|expm1|erf|trunc|round|rint)\(.*double\d* a = -.*expected -0\.0, got 0\.0(,|$)'
    reason: functions of double give +0 for -0
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; odd functions keep the sign of a zero
    shown_by: math::atan::f64

  # rint(1.5) is 1.
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (trunc|round|rint)\(.*double\d* a = '
    reason: trunc, round and rint of double are wrong past 2^24, and rint misrounds ties
    clause: OpenCL C, Math Functions; they round to an integral value
    shown_by: math::rint::f64

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (sin|cos|tan)pi\(.*double\d* a = '
    reason: sinpi, cospi and tanpi of double are wrong past 2^24
    clause: OpenCL C, Relative Error as ULPs; 4 and 6 ULP
    shown_by: math::cospi::f64

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (exp10|expm1|pow[nr]?|rootn)\(.*double\d* a = .* \d{1,4}\.\d\d ULP off'
    reason: exp10, expm1 and the power functions of double are up to a thousand ULP off
    clause: OpenCL C, Relative Error as ULPs; 3 and 16 ULP
    shown_by: math::exp10::f64

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (fmod|remainder)\(.*double\d* a = '
    reason: fmod and remainder of double are not exact
    clause: OpenCL C, Relative Error as ULPs; 0 ULP
    shown_by: math::fmod::f64

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = ldexp\(.*double\d* a = '
    reason: ldexp of double is wrong for NaN, subnormals and huge exponents
    clause: OpenCL C, Relative Error as ULPs; ldexp is correctly rounded
    shown_by: math::ldexp::f64

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = rootn\(.* a = -?\S+e-38,.*got -?0\.0'
    reason: rootn flushes a result just above the least normal float
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::rootn::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = tgamma\(.* a = .*within 16 ULP, got [^,]*, \d{2,4}\.\d\d ULP off'
    reason: tgamma is up to thousands of ULP off
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::tgamma::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = tgamma\(.* a = -(0\.0,.*expected -inf|\S+ \(subnormal\),.*expected -inf within 16 ULP|.*expected -?(0\.0|\S+ \(subnormal\)|\S+e-3\d+) within 16 ULP), got (-?inf|NaN)'
    reason: tgamma of a negative argument is infinite or NaN where it should underflow, and +inf at -0
    clause: OpenCL C, Relative Error as ULPs, and C99 F.9; 16 ULP, and tgamma(-0) is -inf
    shown_by: math::tgamma::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = lgamma(_r)?\(.* a = -inf,.*got -inf'
    reason: lgamma(-inf) is -inf
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; lgamma(-inf) returns +inf
    shown_by: math::lgamma::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = remainder\(.*( b = \S+ \(subnormal\)|literal \w+ a = -?0\.0,).*expected -?0\.0, got -?0\.0(,|$)'
    reason: remainder by a subnormal, or of a literal zero, gives a zero of the wrong sign
    clause: OpenCL C, Math Functions; a zero remainder has the sign of x
    shown_by: math::remainder::f32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = rsqrt\(.*half\d* a = .* 1\.\d\d ULP off'
    reason: rsqrt of half is over 1 ULP off
    clause: OpenCL C, Relative Error as ULPs; 1 ULP
    shown_by: math::rsqrt::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (length|distance)\(.*half\d a = .*got inf'
    reason: length and distance of half overflow from 32,768 on
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; they have no overflow or extraordinary precision loss
    shown_by: math::distance::f16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::ldexp::f16, math::*::parts::f16, math::smoke::*::f16]
    status: crash
    message: '^r = ldexp\(.*half.*SIGSEGV'
    reason: the compiler crashes on ldexp of half
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [math::*]
    message: '^r = (pow[nr]?|rootn)\(.*literal \w+ b = (-?inf|0),.*the output''s poison'
    reason: the power functions of double store no result for a literal infinite power or a literal root 0
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; their results are prescribed
    shown_by: math::pow::f64

  # tgamma(-36.999996f) is -1.9018e-38, not -1.9046e-38.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = tgamma\(.* a = -(3[3-9]|4[0-2]|1[78]\d)\.\d+,'
    reason: tgamma near the poles where it underflows is far off
    clause: OpenCL C, Relative Error as ULPs; 16 ULP
    shown_by: math::flushed::special::f32 --level full

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::flushed::*]
    message: '^r = fdim\(.*expected 0\.0, got -0\.0'
    reason: with -cl-denorms-are-zero, fdim is -0 where x - y is a negative subnormal
    clause: OpenCL C, Math Functions; fdim is +0 if x is less than or equal to y
    shown_by: math::flushed::arithmetic::f32 --level full

  # log1p(-2.3475047e-38f) is 0, though neither is subnormal.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::flushed::*]
    message: '^r = (atan2(pi)?|log1p|erfc?|tgamma|hypot|normalize)\(.*(e-(1[89]|[23]\d|29\d|30\d)|e30\d|e3\d)\b.* ULP off'
    reason: with -cl-denorms-are-zero, some functions lose precision where a step on the way is subnormal
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_by: math::flushed::exponential::f32 --level full

  # pow(1e-45f, 0.5f) is 0.117.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::flushed::*]
    message: '^r = ((half_)?pow[nr]?|rootn|logb|ldexp)\(.* a = \S+ \(subnormal\)'
    reason: with -cl-denorms-are-zero, the power functions, logb and ldexp of a subnormal are right neither for it nor for zero
    clause: OpenCL C, Edge Case Behavior in Flush To Zero Mode; a result is right for the arguments, with any subnormal ones as zero, or is itself flushed
    shown_by: math::flushed::parts::f32 --level full

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [math::*]
    message: '^r = (floor|ceil|trunc|rint|round|modf)\(.*literal float\d+ a = NaN.*expected NaN, got 0\.0'
    reason: some functions of a literal vector give 0 for a NaN component
    clause: OpenCL C, Edge Case Behavior, and C99 F.9; a NaN argument gives a NaN
    shown_by: math::flushed::exact::f32 --level full

  # -10.717619f * -32.816566f + -19.78444f is 331.931, not 331.93103.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::uncontracted::f32, math::*::arithmetic::f32]
    message: '^\{ #pragma OPENCL FP_CONTRACT OFF .* with literal float\d* a = [^:]* literal \w+ b = [^:]* literal \w+ c = .*, 1\.00 ULP off'
    reason: with FP_CONTRACT off, a * b + c of literals rounds a tie in the sum toward zero
    clause: OpenCL C, Rounding Modes, and Relative Error as ULPs; a sum is correctly rounded, with ties to even

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::relaxed::exponential::f32]
    message: '^r = log\(a\) with float\d* a = .*within 3 ULP, got [^,]*, 3\.\d\d ULP off'
    reason: with -cl-fast-relaxed-math, log is a little over 3 ULP off near the range of its absolute bound
    clause: OpenCL C, Relative Error as ULPs, with unsafe math optimizations; 3 ULP outside 0.5 to 2

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::clamp::f64, math::clamp::f32, math::flushed::common::f*]
    message: '^r = clamp\(.* literal (double|float)\d* a = [^:]*literal \w+ b = [^:]*: expected -0\.0, got 0\.0'
    reason: clamp of literals gives +0 in the place of -0
    clause: OpenCL C, Common Functions; clamp returns fmin(fmax(x, minval), maxval)

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [math::multiply_add::f32, math::multiply_add::f64, math::*::arithmetic::f*]
    message: '^r = a \* b \+ c with literal .*c = \S+ \(subnormal\).*expected 0\.0, got -0\.0'
    reason: a product and a sum of literal subnormals that cancel give -0
    clause: OpenCL C, by way of IEEE 754; an exact sum of zero is +0 when rounding to nearest

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::expm1::f16, math::*::exponential::f16, math::smoke::*]
    message: '^r = expm1\(a\) with (literal )?half\d* a = -0\.0,.*expected -0\.0, got 0\.0'
    reason: with AVX-512 FP16, expm1 of a half -0 is +0
    clause: OpenCL C, Edge Case Behavior, and C99 F.9.3.3; expm1(-0) is -0
    shown_when: the processor has AVX-512 FP16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [math::erf::f16, math::*::special::f16, math::smoke::*]
    message: '^r = erf\(a\) with (literal )?half\d* a = -?inf,.*expected -?1\.0, got -?0\.99902344'
    reason: with AVX-512 FP16, erf of an infinite half is not 1
    clause: OpenCL C, Edge Case Behavior, and C99 F.9.5.1; erf of an infinity is 1, with its sign
    shown_when: the processor has AVX-512 FP16

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::cbrt::f64, math::*]
    message: '^r = cbrt\(.*double\d* a .* [23]\.\d+ ULP off'
    reason: cbrt of double can be more than 2 ULP off
    clause: OpenCL C, Relative Error as ULPs
    shown_by: math::cbrt::f64 --seed 5

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [math::normalize::f64, math::*]
    message: '^r = normalize\(a\) with (literal )?double\d+ a = [^:]*e308[^:]*: expected .* got NaN'
    reason: normalize of a vector whose length is past the greatest double is NaN
    clause: OpenCL C, Additional Requirements Beyond C99 TC2; normalize is calculated without overflow
    shown_by: math::normalize::f64 --seed 2
