version: 1
expectations:
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [relational::shuffle::every_type, relational::unoptimised::shuffles]
    message: '^r = shuffle\(a, b\) with (literal )?(u?long|double)4 a = '
    reason: shuffle of a vector of four 64-bit components mixes up their halves
    clause: OpenCL C, Miscellaneous Vector Functions; the mask chooses whole elements

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [relational::shuffle*, relational::unoptimised::shuffles]
    message: '^r = shuffle2?\([abc, ]+\) with (literal )?half\d+ a,.*CL_BUILD_PROGRAM_FAILURE.*Symbols not found'
    reason: the library lacks some shuffles of half
    clause: OpenCL API, clBuildProgram; a valid program builds
    shown_by: relational::shuffle2::every_type

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [relational::*]
    message: '^r = isnormal\(.*float\d* a = \S+ \(subnormal\)'
    reason: isnormal is true of subnormal floats
    clause: OpenCL C, Relational Functions; isnormal tests for a normal value
    shown_by: relational::isnormal::every_type

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [relational::*]
    message: '^r = bitselect\(a, b, c\) with (literal )?(float|double)\d* a'
    reason: bitselect of floats does not select their bits
    clause: OpenCL C, Relational Functions; each bit of the result is that of a or b
    shown_by: relational::bitselect::every_type

  # With loaded chars b and c: p[i] = c ? b : (char)8;
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [relational::ternary::*, relational::smoke::*]
    status: crash
    message: '^r = c \? b : a with char a.*SIGSEGV'
    reason: the code generator crashes on a choice between a char and a literal
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error
    shown_by: relational::ternary::every_type

  # shuffle((char4)(8, -7, -7, 0), (uchar4)(5, 2, 5, 5)).x is 0, and -7 when the mask is loaded.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [relational::shuffle*]
    message: '^r = shuffle\(a, b\) with .*literal u\w+ b = \('
    reason: shuffle with a literal mask does not ignore its high bits
    clause: OpenCL C, Miscellaneous Vector Functions; only the least significant bits of each mask element are considered
    shown_by: relational::shuffle::every_type --level full

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [relational::isnormal::*]
    message: '^r = isnormal\(a\) with literal half\d* a = \S+ \(subnormal\)'
    reason: isnormal is true of a literal subnormal half
    clause: OpenCL C, Relational Functions; isnormal tests for a normal value
    shown_by: relational::isnormal::every_type
