version: 1
expectations:
  # Portable Computing Language
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [programs::built_in::kernels]
    message: 'got CL_INVALID_PROGRAM_EXECUTABLE from clCreateKernel'
    reason: 'a program of built-in kernels has none until it is built'
    clause: 'OpenCL API, clBuildProgram: such a program is not built, which is CL_INVALID_OPERATION'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [programs::link::library]
    message: 'CL_PROGRAM_BUILD_OPTIONS: expected "-create-library", got ""'
    reason: 'a link''s options are not kept'
    clause: 'OpenCL API, clGetProgramBuildInfo: CL_PROGRAM_BUILD_OPTIONS gives those of the last build, compile or link'
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [programs::link::first_header]
    message: '^the kernel''s output: .*got \[d8 57 99 34'
    reason: 'of two headers with one name, the last is used'
    clause: 'OpenCL API, clCompileProgram: the first is used'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [programs::options::harmless, programs::options::each_harmless]
    message: '^-cl-no-subgroup-ifp: .*got CL_INVALID_BUILD_OPTIONS'
    reason: '-cl-no-subgroup-ifp is refused'
    clause: 'OpenCL API, Compiler Options: the standard options must be supported'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [programs::options::include]
    message: '^quoted: .*''included.h'' file not found'
    reason: 'a directory in double quotes is not searched'
    clause: 'OpenCL API, Compiler Options: the directory of -I may be in double quotes'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [programs::options::unsupported_language]
    message: '^-cl-std=CL2\.0: .*got CL_SUCCESS$'
    reason: '-cl-std=CL2.0 is accepted though OpenCL C 2.0 is not listed'
    clause: 'OpenCL API, Compiler Options: -cl-std with a version that the device lacks fails'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [programs::source::unbuilt]
    message: '^CL_PROGRAM_BUILD_LOG: .*got CL_INVALID_PROGRAM from'
    reason: 'an unbuilt program''s log is refused'
    clause: 'OpenCL API, clGetProgramBuildInfo: with CL_BUILD_NONE the log is empty'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [programs::source::unbuilt]
    message: '^CL_PROGRAM_BINARY_SIZES: .*got CL_INVALID_PROGRAM from'
    reason: 'an unbuilt program''s binary sizes are refused'
    clause: 'OpenCL API, clGetProgramInfo: the size of a binary that is not available is 0'
  - driver: Portable Computing Language
    versions: { from: "5.0", to: "5.0" }
    tests: [programs::kernel::local_mem_size]
    message: 'bytes or more, got 0$'
    reason: 'CL_KERNEL_LOCAL_MEM_SIZE is 0, whatever the local variables and arguments'
    clause: 'OpenCL API, CL_KERNEL_LOCAL_MEM_SIZE: it includes local variables and local arguments'
  - driver: Portable Computing Language
    versions: { from: "5.0", to: "5.0" }
    tests: [programs::kernel::sub_group_info]
    message: '^CL_KERNEL_MAX_NUM_SUB_GROUPS: expected 1 or more, got 0$'
    reason: 'CL_KERNEL_MAX_NUM_SUB_GROUPS is 0'
    clause: 'OpenCL API, clGetKernelSubGroupInfo: it is the most sub-groups that a work-group may have'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [programs::link::options]
    message: '^the maths options, -cl-[a-z-]+: .*got CL_INVALID_LINKER_OPTIONS'
    reason: 'the maths options are refused at a link'
    clause: 'OpenCL API, Linker Options: they can be given when linking an executable'
  # NVIDIA CUDA
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::link::first_header]
    message: '^the kernel''s output: .*got \[d8 57 99 34'
    reason: 'of two headers with one name, the last is used'
    clause: 'OpenCL API, clCompileProgram: the first is used'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::options::harmless, programs::options::each_harmless]
    message: '^-cl-(uniform-work-group-size|no-subgroup-ifp): .*Don''t understand command line argument'
    reason: '-cl-uniform-work-group-size and -cl-no-subgroup-ifp are refused'
    clause: 'OpenCL API, Compiler Options: the standard options must be supported'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::options::unsupported_language]
    message: '^-cl-std=CL2\.0: .*got CL_SUCCESS$'
    reason: '-cl-std=CL2.0 is accepted though OpenCL C 2.0 is not listed'
    clause: 'OpenCL API, Compiler Options: -cl-std with a version that the device lacks fails'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::options::warnings]
    message: '^-Werror: .*got CL_SUCCESS$'
    reason: '-Werror leaves a warning a warning'
    clause: 'OpenCL API, Compiler Options: -Werror makes all warnings errors'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::source::built]
    message: 'query 0x1185 has 4 bytes, not 8'
    reason: 'CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE has 4 bytes'
    clause: 'OpenCL API, clGetProgramBuildInfo: it is a size_t'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::kernel::arg_info_among_others]
    message: 'Ptx assembly aborted due to errors'
    reason: 'with -cl-kernel-arg-info, a kernel that has no parameters does not build'
    clause: 'OpenCL API, Compiler Options: the standard options must be supported'
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::printf::*]
    message: '^the results, the number of calls that did not return 0: '
    reason: 'printf does not return 0'
    clause: 'OpenCL C, printf: it returns 0 if it was executed successfully'
    shown_by: programs::printf::floats
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [programs::printf::vectors, programs::printf::longs, programs::printf::doubles, programs::printf::special_values]
    message: '^%\S*v\d+\w+: .*got no such line'
    reason: 'the text before a vector specifier is lost'
    clause: 'OpenCL C, printf Format String'
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [programs::printf::doubles]
    message: '^%\S+: expected \[.*\], got \['
    reason: 'a double is printed with the precision and range of a float'
    clause: 'OpenCL C, printf Format String: the conversions of floating-point numbers take a double'
  # Intel(R) OpenCL
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [programs::build::failure]
    message: '^built again with the error mended: .*got CL_BUILD_PROGRAM_FAILURE'
    reason: 'a program whose build has failed cannot be built with other options'
    clause: 'OpenCL API, clBuildProgram: a program is built with the options given'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [programs::options::correctly_rounded]
    message: 'got CL_SUCCESS$'
    reason: '-cl-fp32-correctly-rounded-divide-sqrt is accepted though it is not claimed'
    clause: 'OpenCL API, Compiler Options: it fails without CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [programs::printf::*]
    message: '^the results, the number of calls that did not return 0: '
    reason: 'printf does not return 0'
    clause: 'OpenCL C, printf: it returns 0 if it was executed successfully'
    shown_by: programs::printf::floats
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [programs::link::options]
    message: '^the maths options, -cl-no-signed-zeros: .*it set CL_INVALID_LINKER_OPTIONS'
    reason: '-cl-no-signed-zeros is refused at a link'
    clause: 'OpenCL API, Program Linking Options: it can be given when linking an executable'
  - driver: Intel(R) OpenCL
    versions: { from: "2026", to: "2026" }
    tests: [programs::kernel::suggested_size]
    status: crash
    message: 'got a crash'
    reason: 'clGetKernelSuggestedLocalWorkSize is missing from the dispatch table, so any call through a loader of OpenCL 3.1 crashes'
    clause: 'OpenCL API, clGetKernelSuggestedLocalWorkSize: it is core in OpenCL 3.1'
  # rusticl
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::link::library]
    message: 'CL_PROGRAM_BUILD_OPTIONS: expected "-create-library", got ""'
    reason: 'a link''s options are not kept'
    clause: 'OpenCL API, clGetProgramBuildInfo: CL_PROGRAM_BUILD_OPTIONS gives those of the last build, compile or link'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::build::failure]
    message: '^CL_PROGRAM_BUILD_OPTIONS: expected "-D OTHER", got ""'
    reason: 'a failed build''s options are not kept'
    clause: 'OpenCL API, clGetProgramBuildInfo: CL_PROGRAM_BUILD_OPTIONS gives those of the last build, compile or link'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::link::first_header]
    message: '^the kernel''s output: .*got \[d8 57 99 34'
    reason: 'of two headers with one name, the last is used'
    clause: 'OpenCL API, clCompileProgram: the first is used'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::options::harmless, programs::options::each_harmless]
    message: '^(-g|-cl-no-subgroup-ifp): .*got CL_BUILD_PROGRAM_FAILURE'
    reason: '-g and -cl-no-subgroup-ifp are refused'
    clause: 'OpenCL API, Compiler Options: the standard options must be supported'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::options::unsupported_language]
    message: '^-cl-std=CL2\.0: .*got CL_SUCCESS$'
    reason: '-cl-std=CL2.0 is accepted though OpenCL C 2.0 is not listed'
    clause: 'OpenCL API, Compiler Options: -cl-std with a version that the device lacks fails'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::options::correctly_rounded]
    message: 'got CL_SUCCESS$'
    reason: '-cl-fp32-correctly-rounded-divide-sqrt is accepted though it is not claimed'
    clause: 'OpenCL API, Compiler Options: it fails without CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::binary::garbage]
    status: crash
    message: 'got a crash'
    reason: 'bytes that are no binary abort the process'
    clause: 'OpenCL API, clCreateProgramWithBinary: CL_INVALID_BINARY'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::kernel::local_mem_size]
    message: '^and .*bytes or more, got 256$'
    reason: 'CL_KERNEL_LOCAL_MEM_SIZE leaves out local arguments'
    clause: 'OpenCL API, CL_KERNEL_LOCAL_MEM_SIZE: it includes local variables and local arguments'
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::printf::longs, programs::printf::text, programs::printf::vectors]
    message: '^(%v2ld|%d%%|%2v8hd): '
    reason: '%% is printed twice, and elements of long and short vectors lose their size or sign'
    clause: 'OpenCL C, printf Format String'
  # Clover
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::argument::captured]
    message: '^the buffer of the first and third launch: '
    reason: 'a held launch takes the arguments that were set last'
    clause: 'OpenCL API, clSetKernelArg: a launch has the arguments that were set when it was enqueued'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::source::unbuilt]
    message: '^CL_PROGRAM_BINARY_SIZES: expected \[0\], got \[16\]'
    reason: 'an unbuilt program has a binary of 16 bytes'
    clause: 'OpenCL API, clGetProgramInfo: the size of a binary that is not available is 0'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::binary::garbage]
    status: crash
    message: 'got a crash'
    reason: 'bytes that are no binary abort the process'
    clause: 'OpenCL API, clCreateProgramWithBinary: CL_INVALID_BINARY'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::kernel::local_mem_size]
    message: 'bytes or more, got (0|256|768)$'
    reason: 'CL_KERNEL_LOCAL_MEM_SIZE leaves out local variables'
    clause: 'OpenCL API, CL_KERNEL_LOCAL_MEM_SIZE: it includes local variables and local arguments'
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [programs::argument::locals]
    message: '^the kernel''s output: .*got \[e7 00 00 00 e7'
    reason: 'a local argument lies over a local variable'
    clause: 'OpenCL API, clSetKernelArg: memory is allocated for a local argument'
  # Oclgrind
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::link::library]
    message: 'CL_PROGRAM_BUILD_OPTIONS: expected "-create-library", got ""'
    reason: 'a link''s options are not kept'
    clause: 'OpenCL API, clGetProgramBuildInfo: CL_PROGRAM_BUILD_OPTIONS gives those of the last build, compile or link'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::link::first_header]
    message: '^the kernel''s output: .*got \[d8 57 99 34'
    reason: 'of two headers with one name, the last is used'
    clause: 'OpenCL API, clCompileProgram: the first is used'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::link::compile_failure]
    message: 'got CL_BUILD_PROGRAM_FAILURE from clCompileProgram'
    reason: 'a failed compile is CL_BUILD_PROGRAM_FAILURE'
    clause: 'OpenCL API, clCompileProgram: CL_COMPILE_PROGRAM_FAILURE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::link::unresolved]
    message: 'expected CL_LINK_PROGRAM_FAILURE, got CL_SUCCESS'
    reason: 'an executable links without a function that it calls'
    clause: 'OpenCL API, clLinkProgram: CL_LINK_PROGRAM_FAILURE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::options::correctly_rounded]
    message: 'got CL_SUCCESS$'
    reason: '-cl-fp32-correctly-rounded-divide-sqrt is accepted though it is not claimed'
    clause: 'OpenCL API, Compiler Options: it fails without CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::options::warnings, programs::options::fast_relaxed_math, programs::options::single_precision_constant]
    message: '^(-w|-Werror|__FAST_RELAXED_MATH__|sizeof\(1\.0\)): '
    reason: '-w, -Werror, -cl-fast-relaxed-math and -cl-single-precision-constant are ignored'
    clause: 'OpenCL API, Compiler Options: the standard options must be supported'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::source::unbuilt]
    message: '^CL_PROGRAM_BINARY_TYPE: expected CL_PROGRAM_BINARY_TYPE_NONE, got '
    reason: 'an unbuilt program''s binary type is not initialised'
    clause: 'OpenCL API, clGetProgramBuildInfo: CL_PROGRAM_BINARY_TYPE_NONE'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::kernel::info]
    message: 'CL_KERNEL_ATTRIBUTES'
    reason: 'CL_KERNEL_ATTRIBUTES is freed memory'
    clause: 'OpenCL API, clGetKernelInfo: it gives the kernel''s attributes'
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [programs::printf::*]
    message: '^the results, the number of calls that did not return 0: '
    reason: 'printf does not return 0'
    clause: 'OpenCL C, printf: it returns 0 if it was executed successfully'
    shown_by: programs::printf::text
