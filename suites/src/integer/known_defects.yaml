version: 1
expectations:
  # mad_sat(LONG_MAX, 1L, 1L) gives LONG_MIN.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [integer::mad_sat::*, integer::unoptimised::products, integer::smoke::*]
    message: '^r = mad_sat\(a, b, c\) with (literal )?long\d* a'
    reason: mad_sat of long wraps for some arguments
    clause: OpenCL C, Integer Functions; mad_sat returns a * b + c and saturates the result
    shown_by: integer::mad_sat::every_type

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [integer::abs_diff::*]
    message: '^r = abs_diff\(a, b\) with (literal (int|long)\d* a .*literal|.*literal (int|long)\d* [ab] = -(2147483648|9223372036854775808),)'
    reason: abs_diff of signed literals is wrong when the difference overflows
    clause: OpenCL C, Integer Functions; abs_diff returns |x - y| without modulo overflow
    shown_by: integer::abs_diff::every_type --level full

  # mad_sat((int2)-1, (int2)1, (int2)1).y is INT_MIN.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [integer::mad_sat::*, integer::unoptimised::products, integer::smoke::*]
    message: '^r = mad_sat\(a, b, c\) with (literal )?(u?int\d+|long\d*) a'
    reason: mad_sat of int and uint vectors, and of long, saturates wrongly
    clause: OpenCL C, Integer Functions; mad_sat returns a * b + c and saturates the result
    shown_by: integer::mad_sat::every_type

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [integer::divide::*]
    message: '^r = a / b with u\w+\d a = \d+, literal .*expected 1, got 255'
    reason: a vector divided by a literal with its top bit set gives 255 for 1
    clause: OpenCL C, Arithmetic Operators
    shown_by: integer::divide::every_type

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [integer::*]
    message: '^r = (add|sub|mad)_sat\([abc, ]+\) with (literal )?long\d* a'
    reason: add_sat, sub_sat and mad_sat of long saturate wrongly
    clause: OpenCL C, Integer Functions; they saturate the exact result
    shown_by: integer::add_sat::every_type

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [integer::*]
    message: '^r = (min|max|clamp)\([abc, ]+\) with \w+\d a = \S+ u?(char|short|int|long) b'
    reason: min, max and clamp of a vector read their scalar arguments as vectors
    clause: OpenCL C, Integer Functions; sgentype is widened to gentype
    shown_by: integer::clamp::every_type

  # add_sat((uchar)59, (uchar)255) is 58, and 255 when the arguments are loaded.
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [integer::add_sat::*, integer::sub_sat::*, integer::mad_sat::*]
    message: '^r = (add|sub|mad)_sat\([abc, ]+\) with literal \w+ a = \S+ literal'
    reason: saturating sums of literals wrap
    clause: OpenCL C, Integer Functions; they saturate the exact result
    shown_by: integer::add_sat::every_type

  # mad_sat(LONG_MIN, 1L, 1L) is LONG_MIN.
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [integer::mad_sat::*, integer::unoptimised::products, integer::smoke::*]
    message: '^r = mad_sat\(a, b, c\) with (literal )?long\d* a'
    reason: mad_sat of long saturates wrongly
    clause: OpenCL C, Integer Functions; mad_sat returns a * b + c and saturates the result
    shown_by: integer::mad_sat::every_type

  # add_sat((uchar)59, (uchar)255) is 58, and 255 when the arguments are loaded.
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [integer::add_sat::*, integer::sub_sat::*, integer::mad_sat::*]
    message: '^r = (add|sub|mad)_sat\([abc, ]+\) with literal \w+ a = \S+ literal'
    reason: saturating sums of literals wrap
    clause: OpenCL C, Integer Functions; they saturate the exact result
    shown_by: integer::add_sat::every_type

  # mad_sat(LONG_MIN, 1L, 1L) is LONG_MIN.
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [integer::mad_sat::*, integer::unoptimised::products, integer::smoke::*]
    message: '^r = mad_sat\(a, b, c\) with (literal )?long\d* a'
    reason: mad_sat of long saturates wrongly
    clause: OpenCL C, Integer Functions; mad_sat returns a * b + c and saturates the result
    shown_by: integer::mad_sat::every_type

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [integer::abs::*]
    message: '^r = abs\(a\) with literal (int|long)\d* a = (.*where a is .*)?-(2147483648|9223372036854775808)\b'
    reason: abs of the least int or long, as a literal, is 0 or stores no result
    clause: OpenCL C, Integer Functions; abs returns |x| as an unsigned value
    shown_by: integer::abs::every_type
