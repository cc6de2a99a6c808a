version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*arithmetic::two_results]
    message: '(?s)Cannot find symbol _Z\d+__spirv_(IAddCarry|ISubBorrow|[US]MulExtended)'
    reason: 'OpIAddCarry, OpISubBorrow, OpUMulExtended and OpSMulExtended do not link'
    clause: 'SPIR-V, Arithmetic Instructions; they need no capability'
    shown_by: spirv::arithmetic::two_results

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*arithmetic::two_results]
    message: '(?s)Symbols not found: \[ _Z\d+__spirv_[US]MulExtended'
    reason: 'OpUMulExtended and OpSMulExtended do not link'
    clause: 'SPIR-V, Arithmetic Instructions; they need no capability'
    shown_by: spirv::arithmetic::two_results

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*bits::shifts_by_other_widths]
    message: '(?s)^r = OpShift.*CL_BUILD_PROGRAM_FAILURE'
    reason: 'a shift whose count has another width than its base is refused'
    clause: 'SPIR-V, OpShiftLeftLogical; only the numbers of components of Base and Shift must match'
    shown_by: spirv::bits::shifts_by_other_widths

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*bits::shifts_by_other_widths]
    message: '(?s)^r = OpShift.*CL_BUILD_PROGRAM_FAILURE'
    reason: 'a shift whose count has another width than its base is refused'
    clause: 'SPIR-V, OpShiftLeftLogical; only the numbers of components of Base and Shift must match'
    shown_by: spirv::bits::shifts_by_other_widths

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*composites::joined_vectors]
    message: '(?s)^r = OpCompositeConstruct [a-z]+(8|16) .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'OpCompositeConstruct of a vector from smaller vectors is refused'
    clause: 'SPIR-V, OpCompositeConstruct; the constituents of a vector may be vectors'
    shown_by: spirv::composites::joined_vectors

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*composites::joined_vectors]
    message: '(?s)^r = OpCompositeConstruct [a-z]+(8|16) .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'OpCompositeConstruct of a vector from smaller vectors is refused'
    clause: 'SPIR-V, OpCompositeConstruct; the constituents of a vector may be vectors'
    shown_by: spirv::composites::joined_vectors

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*composites::aggregates]
    message: '(?s)^r = OpFunctionCall uint components_of_members .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'an index of OpCompositeInsert that goes on into a vector is refused'
    clause: 'SPIR-V, OpCompositeInsert; the indexes walk the type down to a component'
    shown_by: spirv::composites::aggregates

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*composites::aggregates]
    status: crash
    message: '^r = OpFunctionCall uint components_of_members '
    reason: 'an index of OpCompositeInsert that goes on into a vector ends the process'
    clause: 'SPIR-V, OpCompositeInsert; the indexes walk the type down to a component'
    shown_by: spirv::composites::aggregates

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*control_flow::debug]
    message: '(?s)^r = OpFunctionCall uint source_text .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'a module with the text of its source is refused'
    clause: 'SPIR-V, OpSource and OpSourceContinued'
    shown_by: spirv::control_flow::debug

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*control_flow::debug]
    status: crash
    message: '^r = OpFunctionCall uint source_text '
    reason: 'a module with the text of its source ends the process'
    clause: 'SPIR-V, OpSource and OpSourceContinued'
    shown_by: spirv::control_flow::debug

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*versions::since_1_1]
    message: '(?s)^r = OpFunctionCall uint size_of .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'OpSizeOf is refused'
    clause: 'SPIR-V 1.1, OpSizeOf; it needs only the capability Addresses'
    shown_by: spirv::versions::since_1_1

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*versions::since_1_1]
    status: crash
    message: '^r = OpFunctionCall uint size_of '
    reason: 'OpSizeOf ends the process'
    clause: 'SPIR-V 1.1, OpSizeOf; it needs only the capability Addresses'
    shown_by: spirv::versions::since_1_1

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*versions::since_1_4]
    message: '(?s)^r = OpFunctionCall uint narrow_difference .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'OpPtrDiff with a result that is narrower than an address is refused'
    clause: 'SPIR-V 1.4, OpPtrDiff; the result is any integer scalar'
    shown_by: spirv::versions::since_1_4

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*versions::since_1_4]
    message: '(?s)^r = OpFunctionCall uint narrow_difference .*CL_BUILD_PROGRAM_FAILURE'
    reason: 'OpPtrDiff with a result that is narrower than an address is refused'
    clause: 'SPIR-V 1.4, OpPtrDiff; the result is any integer scalar'
    shown_by: spirv::versions::since_1_4

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::unoptimised::decorations::strings]
    status: crash
    message: '^r = OpFunctionCall uint string_decorations .*-cl-opt-disable.*SIGSEGV'
    reason: 'without optimisation, a string decoration ends the process'
    clause: 'SPIR-V 1.4, OpMemberDecorateString'
    shown_by: spirv::unoptimised::decorations::strings --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*decorations::strings]
    status: crash
    message: '^r = OpFunctionCall uint string_decorations '
    reason: 'a string decoration ends the process'
    clause: 'SPIR-V 1.4, OpMemberDecorateString'
    shown_by: spirv::decorations::strings

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*memory::generic]
    message: '(?s)^r = OpFunctionCall uint generic_semantics .*_Z9get_fence'
    reason: 'OpGenericPtrMemSemantics does not link'
    clause: 'SPIR-V, OpGenericPtrMemSemantics'
    shown_by: spirv::memory::generic

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*memory::generic]
    message: '(?s)^r = OpFunctionCall uint generic_semantics .*_Z9get_fence'
    reason: 'OpGenericPtrMemSemantics does not link'
    clause: 'SPIR-V, OpGenericPtrMemSemantics'
    shown_by: spirv::memory::generic

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::arguments::struct_by_value]
    status: crash
    message: 'given.*SIGSEGV'
    reason: 'a kernel with a parameter of a struct type crashes the compiler'
    clause: 'OpenCL SPIR-V Environment, Kernel Arguments; OpTypeStruct is an allowed type'
    shown_by: spirv::arguments::struct_by_value

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::kernels::renamed_entry_point]
    message: 'CL_INVALID_KERNEL_NAME'
    reason: 'a kernel takes its name from OpName, and not from OpEntryPoint'
    clause: 'SPIR-V, OpName; it has no semantic impact'
    shown_by: spirv::kernels::renamed_entry_point

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::kernels::renamed_entry_point]
    message: 'CL_INVALID_KERNEL_NAME'
    reason: 'a kernel takes its name from OpName, and not from OpEntryPoint'
    clause: 'SPIR-V, OpName; it has no semantic impact'
    shown_by: spirv::kernels::renamed_entry_point

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::kernels::unknown_source]
    message: '(?s)Symbols not found: .*get_(global|local)_linear_id'
    reason: 'without an OpSource of OpenCL C 2.0 or later, the built-in variables of OpenCL 2.0 do not link'
    clause: 'OpenCL SPIR-V Environment, Source Language Encoding; the version has no semantic meaning'
    shown_by: spirv::kernels::unknown_source

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::kernels::printing]
    message: 'what printf returned: expected 0x0, got 0x14'
    reason: 'printf does not return 0'
    clause: 'OpenCL.std, printf; it returns 0 if it was executed successfully'
    shown_by: spirv::kernels::printing

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::groups::ballot]
    message: '(?s)Cannot find symbol \S*(sub_group_(non_uniform_broadcast|broadcast_first|inverse_ballot|ballot_)|get_sub_group_\w\w_mask)'
    reason: 'of the capability GroupNonUniformBallot, only OpGroupNonUniformBallot links'
    clause: 'OpenCL SPIR-V Environment, cl_khr_subgroup_ballot'
    shown_by: spirv::groups::ballot

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::groups::ballot]
    message: 'OpGroupNonUniformBallot uint4 .*work-group ([6-9]|1[01]),'
    reason: 'a sub-group that makes a ballot in a branch takes the branch as one'
    clause: 'SPIR-V, OpGroupNonUniformBallot; the bits of inactive invocations are 0'
    shown_by: spirv::groups::ballot

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*conversions::float_to_integer, spirv::smoke::*]
    message: '^r = OpConvertFToU uint\d* a; OpDecorate r Saturated.* a = NaN.*expected 0, got (2147483648|4294967295)'
    reason: 'a saturated conversion of NaN to uint is not 0'
    clause: 'SPIR-V, Decoration: SaturatedConversion; NaN converts to 0'
    shown_by: spirv::conversions::float_to_integer

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*conversions::float_to_integer]
    message: '^r = OpConvertFTo[US] \w+ a; OpDecorate r Saturated.* with literal \w+ a = NaN.*the output''s poison'
    reason: 'a saturated conversion of a constant NaN stores no result'
    clause: 'SPIR-V, Decoration: SaturatedConversion; NaN converts to 0'
    shown_by: spirv::conversions::float_to_integer --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*conversions::float_to_integer]
    message: '^r = OpConvertFTo[US] \w+ a; OpDecorate r Saturated.* with literal \w+ a = NaN.*the output''s poison'
    reason: 'a saturated conversion of a constant NaN stores no result'
    clause: 'SPIR-V, Decoration: SaturatedConversion; NaN converts to 0'
    shown_by: spirv::conversions::float_to_integer

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*conversions::float_to_integer]
    message: '^r = OpConvertFTo[US] [a-z]+\d+ a; OpDecorate r Saturated.* with literal (float|double)\d+ a = [^:]*: expected (0|-?(12[78]|255|3276[78]|65535|214748\d+|4294967295|922337\d+|184467\d+)), got'
    reason: 'a saturated conversion of a constant vector does not clamp what is out of range'
    clause: 'SPIR-V, Decoration: SaturatedConversion'
    shown_by: spirv::conversions::float_to_integer

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::trigonometric*, spirv::*std::pointers*, spirv::*std::reduced*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std (half_)?(sin|cos|tan|sincos) .* float\d+ a = -?(\S+e-\d+|0\.00)'
    reason: 'sin, cos and tan of a small component of a float vector are wrong when another component is large'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::trigonometric::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::trigonometric*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std (sin|cos|tan)pi .*expected -?0\.0, got -?0\.0(,|$)'
    reason: 'sinpi, cospi and tanpi give zeros of the wrong sign'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::trigonometric::f64

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::trigonometric*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std atanpi .*double\d* a = -0\.0,.*expected -0\.0, got 0\.0(,|$)'
    reason: 'atanpi(-0) of double is +0'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::trigonometric::f64

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::pointers*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std fract .* a = -(0\.0|inf),.* r\S*: expected -0\.0, got 0\.0(,|$)'
    reason: 'fract(-0) and fract(-inf) are +0'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::pointers::f64

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::exponential*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std tanh .*float\d* a = -?inf,.*got -?0\.99999994'
    reason: 'tanh of an infinite float is just below 1'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::exponential::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::exponential*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std (sinh|cosh) .*double\d* a = -?710\.47.*got NaN'
    reason: 'sinh and cosh of double are NaN just before they overflow'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::exponential::f64

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::exponential*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std exp .*double\d* a = 709\.7827.*got inf'
    reason: 'exp of double overflows too early'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::exponential::f64

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::exact*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std ldexp .*(float\d*|double\d+) a.*: expected [^,]*(subnormal|0\.0|e-3\d+)[^,]*, got [^,]*, 1\.00 ULP off'
    reason: 'ldexp of a float, or of a vector, rounds a subnormal result twice'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::exact::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::exact*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std nan .*expected a quiet NaN, got NaN'
    reason: 'nan gives signalling NaNs'
    clause: 'OpenCL.std, nan; it returns a quiet NaN'
    shown_by: spirv::std::exact::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::pointers*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std lgamma_r .* s\S*: expected 0, got -?1(,|$)'
    reason: 'lgamma_r stores a sign at the poles'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::pointers::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::pointers*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std lgamma_r .* s\S*: expected 0, got -?1(,|$)'
    reason: 'lgamma_r stores a sign at the poles'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::pointers::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::geometric*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std normalize a with (literal )?(float|double) a = NaN.*got 0\.0'
    reason: 'normalize of a scalar NaN is 0'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::geometric::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::*]
    message: 'literal \w+ [abc] = ([^:]*NaN[^:]*: expected .*the output''s poison|.*the output''s poison.*(where|store nothing, such as) .*NaN)'
    reason: 'some instructions of a constant NaN store no result'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::exact::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::exact*, spirv::*std::pointers*]
    message: '^r = OpExtInst \w+ std (floor|ceil|trunc|rint|round|modf) .*literal float\d+ a = NaN.*expected NaN, got 0\.0'
    reason: 'some instructions of a constant vector give 0 for a NaN component'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::exact::f32

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::power*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std tgamma .* a = -(3[3-9]|4[0-2]|1[78]\d)\.\d+,'
    reason: 'tgamma near the poles where it underflows is far off'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::power::f32 --level full

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::integer_sums*]
    message: '^r = OpExtInst \w+ std s_abs a with literal (int|long)\d* a = (.*where a is .*)?-(2147483648|9223372036854775808)\b'
    reason: 's_abs of the least int or long, as a constant, is 0 or stores no result'
    clause: 'OpenCL.std, s_abs'
    shown_by: spirv::std::integer_sums

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::*std::integer_sums*]
    message: '^r = OpExtInst \w+ std s_abs_diff a b with (literal (int|long)\d* a .*literal|.*literal (int|long)\d* [ab] = -(2147483648|9223372036854775808),)'
    reason: 's_abs_diff of constants is wrong when the difference overflows'
    clause: 'OpenCL.std, s_abs_diff; it has no modulo overflow'
    shown_by: spirv::std::integer_sums --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::power*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std pown .*float\d* a.* int\d* b = 0,.*expected 1\.0, got (1\.0000001|0\.9999999)'
    reason: 'pown(x, 0) of float can be one ULP off 1'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::power::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::reduced*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std half_exp2 .* a = -?0\.0,.*got 0\.99992'
    reason: 'half_exp2(0) is not 1'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::reduced::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::pointers*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std fract .*half\d* a = (-0\.0|-?inf|NaN)'
    reason: 'fract of half has no edge cases'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::pointers::f16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::common*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std fclamp .* [bc] = NaN'
    reason: 'fclamp does not pass over a limit that is NaN'
    clause: 'OpenCL.std, fclamp; it returns fmin(fmax(x, minval), maxval)'
    shown_by: spirv::std::common::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::common*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std step .* = NaN.*expected 1\.0, got 0\.0'
    reason: 'step of vectors is 0 for a NaN'
    clause: 'OpenCL.std, step; it returns 0 if x < edge, and otherwise 1'
    shown_by: spirv::std::common::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::geometric*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std (length|distance|normalize) [ab ]+ with (literal )?half\d* a'
    reason: 'length, distance and normalize of half keep the sign of a scalar, and overflow on short vectors'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::geometric::f16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::geometric*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std normalize .* a = (\((-?0\.0(, )?)+\)|[^:]*(NaN|inf))[^:]*: expected'
    reason: 'normalize has no edge cases for zero, NaN and infinite vectors'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::geometric::f32

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::exact*]
    message: '^r = OpExtInst \w+ std fdim a b with literal \w+ a = -?inf, literal \w+ b = -?inf,.*got NaN'
    reason: 'fdim of two equal constant infinities is NaN'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::exact::f32
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::integer_products*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std [su]_mad_sat a b c with (literal )?(u?int\d+|long\d*) a'
    reason: 'mad_sat of int and uint vectors, and of long, saturates wrongly'
    clause: 'OpenCL.std, s_mad_sat and u_mad_sat'
    shown_by: spirv::std::integer_products

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::selection*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std shuffle a b with (literal )?(ulong|double)4 a = '
    reason: 'shuffle of a vector of four 64-bit components mixes up their halves'
    clause: 'OpenCL.std, shuffle and shuffle2'
    shown_by: spirv::std::selection

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::selection, spirv::smoke::*]
    message: '(?s)^r = OpExtInst \w+ std shuffle2? [abc ]+ with (literal )?half\d+ a,.*Symbols not found'
    reason: 'the library lacks some shuffles of half'
    clause: 'OpenCL.std, shuffle and shuffle2'
    shown_by: spirv::std::selection

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::selection*]
    message: '^r = OpExtInst \w+ std shuffle a b with .*literal u\w+ b = \('
    reason: 'shuffle with a constant mask does not ignore its high bits'
    clause: 'OpenCL.std, shuffle and shuffle2'
    shown_by: spirv::std::selection --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::exact*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std fmod .* b = \S+( \(subnormal\)|e-30?8),.*expected -?0\.0, got \S+( \(subnormal\)|e-30?8)'
    reason: 'with AVX-512, fmod of a multiple of a subnormal or nearly subnormal number gives that number and not zero'
    clause: 'OpenCL SPIR-V Environment, Relative Error as ULPs'
    shown_by: spirv::std::exact::f64
    shown_when: the processor has AVX-512

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::exponential*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std expm1 a with (literal )?half\d* a = -0\.0,.*expected -0\.0, got 0\.0'
    reason: 'with AVX-512 FP16, expm1 of a half -0 is +0'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::exponential::f16
    shown_when: the processor has AVX-512 FP16

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::*std::power*, spirv::smoke::*]
    message: '^r = OpExtInst \w+ std erf a with (literal )?half\d* a = -?inf,.*expected -?1\.0, got -?0\.99902344'
    reason: 'with AVX-512 FP16, erf of an infinite half is not 1'
    clause: 'OpenCL SPIR-V Environment, Edge Case Behavior'
    shown_by: spirv::std::power::f16
    shown_when: the processor has AVX-512 FP16

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::images::of_sampled_image]
    message: 'CL_BUILD_PROGRAM_FAILURE'
    reason: 'OpImage is refused'
    clause: 'SPIR-V, OpImage; it needs no capability'
    shown_by: spirv::images::of_sampled_image

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::images::of_sampled_image]
    message: '(?s)Symbols not found: .*SampledImage'
    reason: 'OpImage does not link'
    clause: 'SPIR-V, OpImage; it needs no capability'
    shown_by: spirv::images::of_sampled_image

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::groups::arithmetic]
    message: 'OpGroupNonUniformLogicalXor bool uint:3 (In|Ex)clusiveScan .*expected 0x0, got 0x1'
    reason: 'the scans of OpGroupNonUniformLogicalXor are true for an even number of true values'
    clause: 'SPIR-V, OpGroupNonUniformLogicalXor'
    shown_by: spirv::groups::arithmetic

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [spirv::groups::work_group]
    status: crash
    message: 'OpGroup\w+ half .*SIGSEGV'
    reason: 'the work-group instructions of half crash the compiler'
    clause: 'SPIR-V, Group and Subgroup Instructions'
    shown_by: spirv::groups::work_group --level full

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [spirv::groups::*]
    message: 'expected get_enqueued_num_sub_groups.*enqueued_count: 1 '
    reason: 'NumEnqueuedSubgroups is always 1'
    clause: 'OpenCL SPIR-V Environment, Built-in Variables; it stands for get_enqueued_num_sub_groups'
    shown_by: spirv::groups::sub_group --level full
