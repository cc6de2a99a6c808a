version: 1
expectations:
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [conversions::f32::*, conversions::f64::*, conversions::every_f32::*, conversions::unoptimised::f*, conversions::smoke::f*]
    message: '^r = convert_(u?long\d*_sat.* float|\w+_sat.* double)\d* a = NaN.*: expected 0, got'
    reason: a saturated conversion of NaN from double, or from float to 64 bits, gives the top bit alone
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f32::to_i64

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [conversions::f32::*, conversions::f64::*]
    message: '^r = convert_\w+_rte\(a\) with literal .*the output''s poison'
    reason: a conversion of a literal to the nearest integer stores no result
    clause: OpenCL C, Explicit Conversions; _rte rounds to nearest even
    shown_by: conversions::f32::to_i16 --level full

  # convert_float_rtz(-2147483647) is -2^31, and right when the argument is loaded.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [conversions::*32::to_f*, conversions::*64::to_f*, conversions::unoptimised::*32, conversions::unoptimised::*64]
    message: '^r = convert_(float|double)\d*_rt[zpn]\(a\) with literal u?(int|long)\d* a = -?(214748|429496|922337|184467)\d+,'
    reason: a directed conversion of a literal near the end of its range is wrong
    clause: OpenCL C, Rounding Modes; conversions round as IEEE 754 says
    shown_by: conversions::i32::to_f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [conversions::f16::*, conversions::f32::*, conversions::unoptimised::f*, conversions::smoke::f*]
    message: '^r = convert_uint\d+_sat\w*\(.* a = NaN.*expected 0, got 2147483648'
    reason: a saturated conversion of NaN to a vector of uint gives 2^31
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: conversions::f16::to_u32

  # With CL_CONFIG_CPU_TARGET_ARCH=core-avx2 it is the defect above.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [conversions::f16::to_u32, conversions::f32::to_u32, conversions::unoptimised::f16, conversions::unoptimised::f32, conversions::smoke::f16, conversions::smoke::f32]
    message: '^r = convert_uint\d*_sat\w*\(.* a = NaN.*expected 0, got 4294967295'
    reason: with AVX-512, a saturated conversion of NaN to uint gives the greatest uint
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_when: the processor has AVX-512

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [conversions::f32::*, conversions::f64::*, conversions::unoptimised::f*, conversions::smoke::f*]
    message: '^r = convert_u?(char|short|int|long)\d*(_sat)?_rt[pn]\(.* a = -'
    reason: _rtp and _rtn round negative floats the opposite way
    clause: OpenCL C, Rounding Modes; they round toward positive and negative infinity
    shown_by: conversions::f32::to_i16

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [conversions::f32::*, conversions::f64::*, conversions::unoptimised::f*, conversions::smoke::f*]
    message: '^r = convert_\w+_sat\w*\(.* a = NaN.*: expected 0, got'
    reason: a saturated conversion of NaN is not 0
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f32::to_i16

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [conversions::f32::*, conversions::f64::*]
    message: '^r = convert_\w+_sat\w*\(a\) with literal \w+ a = NaN.*the output''s poison'
    reason: a saturated conversion of a literal NaN stores no result
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f32::to_i16

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [conversions::f32::*, conversions::f64::*]
    message: '^r = convert_\w+\d_sat\w*\(a\) with literal (float|double)\d+ a = [^:]*: expected (0|-?(12[78]|255|3276[78]|65535|214748\d+|4294967295|922337\d+|184467\d+)), got'
    reason: a saturated conversion of a literal vector does not clamp what is out of range
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; such values are clamped
    shown_by: conversions::f64::to_i32

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [conversions::f*, conversions::unoptimised::f*, conversions::smoke::f*]
    message: '^r = convert_\w+_sat\w*\(.* a = NaN.*: expected 0, got'
    reason: a saturated conversion of NaN is not 0
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f32::to_i16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [conversions::f*, conversions::unoptimised::f*, conversions::smoke::f*]
    message: '^r = convert_\w+_sat\w*\(.* a = NaN.*: expected 0, got'
    reason: a saturated conversion of NaN is not 0
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f16::to_i16

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [conversions::*::to_f16, conversions::unoptimised::*, conversions::smoke::*]
    message: '^r = convert_half\d*_rt[zpn]\(a\) with (literal )?u?(int|long)\d* a.*expected -?65504\.0, got -?inf'
    reason: a directed conversion of an integer to half overflows where it should give the greatest value
    clause: OpenCL C, Rounding Modes; conversions round as IEEE 754 says
    shown_by: conversions::i32::to_f16

  # o[0] = convert_uint_sat_rtz(NAN); leaves o[0] as it was.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [conversions::f*, conversions::unoptimised::f*]
    message: '^r = convert_\w+_sat\w*\(a\) with literal \w+ a = NaN.*the output''s poison'
    reason: a saturated conversion of a literal NaN stores no result
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f16::to_u32 --level full

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [conversions::f16::*, conversions::unoptimised::f16, conversions::smoke::f16]
    message: '^r = convert_u?(int|long)\d*_sat\w*\(.* a = -?inf,'
    reason: a saturated conversion of an infinite half to 32 or 64 bits is not clamped
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; such values are clamped
    shown_by: conversions::f16::to_i32

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [conversions::f64::*, conversions::unoptimised::f64, conversions::smoke::f64]
    message: '^r = convert_u?(char|short|int|long)\d*(_sat)?_rte\(.*double\d* a = -?(\d+\.5|\d{8,}\.)'
    reason: _rte of double rounds ties, and values past 2^24, toward zero
    clause: OpenCL C, Rounding Modes; _rte rounds to nearest even
    shown_by: conversions::f64::to_i16

  # It prints "Cannot emit physreg copy instruction".
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests:
      - conversions::f32::to_f16
      - conversions::f64::to_f16
      - conversions::unoptimised::f32
      - conversions::unoptimised::f64
      - conversions::smoke::f*
    status: crash
    message: '^r = (convert_half|as_\w+\(a\) with double).*SIGABRT'
    reason: the code generator aborts on some conversions of floats to half
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [conversions::v*_half::*, conversions::unoptimised::half_storage, conversions::smoke::half_storage]
    status: crash
    message: '^(r = vload|vstore)a?_half.*SIGABRT'
    reason: the compiler aborts on vload_half and vstore_half
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: conversions::vload_half::f32

  # o[0] = convert_char_sat_rte((double)NAN); crashes alone. Only `full` has such literals, and it waits for the time-out.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [conversions::unoptimised::f32, conversions::unoptimised::f64]
    status: timeout
    message: '^r = convert_.*-cl-opt-disable'
    reason: without optimisation, a saturated conversion of a literal NaN to the nearest integer never returns
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::unoptimised::f32 --level full

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [conversions::f64::to_u64, conversions::f64::*]
    message: '^r = convert_\w+_rte\(a\) with literal double\d* a = -?0\.5000000000000001,.*expected -?1, got 0\b'
    reason: a literal double just above one half is rounded to 0
    clause: OpenCL C, Rounding Modes; _rte rounds to the nearest value

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [conversions::f64::to_u64, conversions::f64::to_i64]
    message: '^r = convert_u?long\w*_rte\(a\) with literal double\d* a = -?[4-9]\d{14}[13579]\.0,.*expected -?\d{15}[13579], got -?\d{15}[02468]\b'
    reason: an odd literal double between 2^52 and 2^53 is rounded to an even number
    clause: OpenCL C, Rounding Modes; _rte rounds to the nearest value, and a whole number is its own

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [conversions::f32::to_i64, conversions::f32::*, conversions::f64::*]
    message: '^r = convert_\w+\d_sat\w*\(a\) with literal (float|double)\d+ a = NaN[^:]*: expected 0, got'
    reason: a saturated conversion of a literal vector gives a NaN component the result of its neighbour
    clause: OpenCL C, Out-of-Range Behavior and Saturated Conversions; NaN is converted to zero
    shown_by: conversions::f32::to_i64 --level full

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [conversions::i64::to_f32, conversions::*64::to_f32, conversions::smoke::*::integers, conversions::unoptimised::*64]
    message: '^r = (convert_float\d*(_rte)?\(a\)|\(float\d*\) ?a|a) with u?long\d* a = -?\d{16,},.* float.* 1\.00 ULP off'
    reason: a long is converted to float by way of double, and so is rounded twice
    clause: OpenCL C, Rounding Modes; conversions round as IEEE 754 says
    shown_by: conversions::i64::to_f32 --seed 3
