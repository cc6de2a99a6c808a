# Faults for the suite `programs` to catch.
- name: relaxed_math_macro_missing
  does: __FAST_RELAXED_MATH__ is never defined
  clause: "Optimization Options: -cl-fast-relaxed-math defines it"
  suite: programs
- name: printf_returns_a_count
  does: printf returns a positive number, as in C
  clause: "OpenCL C, printf: it returns 0 on success"
  suite: programs
- name: source_lengths_ignored
  does: each of several strings of source is read to its NUL, whatever its length
  clause: "clCreateProgramWithSource: lengths gives each string's size"
  suite: programs
- name: source_query_drops_a_character
  does: CL_PROGRAM_SOURCE lacks its last character
  clause: "clGetProgramInfo: it is the concatenated source"
  suite: programs
- name: definition_loses_its_value
  does: "-D name=value defines the name as 1"
  clause: "Preprocessor Options: -D name=definition"
  suite: programs
- name: werror_ignored
  does: "-Werror does nothing"
  clause: "Options to Request or Suppress Warnings: -Werror makes warnings errors"
  suite: programs
- name: single_constant_option_ignored
  does: "-cl-single-precision-constant does nothing"
  clause: "Math Intrinsics Options: constants are then f32"
  suite: programs
- name: rebuild_keeps_the_old_code
  does: building a built program again does nothing
  clause: "clBuildProgram: it builds with the options given"
  suite: programs
- name: failed_build_reports_success
  does: a failed build's status is CL_BUILD_SUCCESS
  clause: "clGetProgramBuildInfo: it is CL_BUILD_ERROR"
  suite: programs
- name: failed_build_never_calls_back
  does: a failed build does not call its callback
  clause: "clBuildProgram: it is called whether or not the build succeeds"
  suite: programs
- name: library_reports_as_object
  does: a library's binary type is CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
  clause: "clGetProgramBuildInfo: CL_PROGRAM_BINARY_TYPE"
  suite: programs
- name: binary_status_not_written
  does: loading a binary leaves binary_status alone
  clause: "clCreateProgramWithBinary: it gives each device's status"
  suite: programs
- name: only_first_header_is_known
  does: compiling takes only the first embedded header
  clause: "clCompileProgram: input_headers"
  suite: programs
- name: kernel_names_omit_the_last
  does: CL_PROGRAM_KERNEL_NAMES omits the last of several
  clause: "clGetProgramInfo: it lists every kernel"
  suite: programs
- name: clone_loses_its_arguments
  does: a cloned kernel has no arguments set
  clause: "clCloneKernel: argument values are copied"
  suite: programs
- name: large_argument_loses_its_end
  does: an argument of more than 64 bytes has zeros past them
  clause: "clSetKernelArg: the value is copied"
  suite: programs
- name: null_buffer_argument_refused
  does: a NULL buffer is refused as an argument
  clause: "clSetKernelArg: a buffer may be NULL"
  suite: programs
- name: restrict_not_reported
  does: an argument's type qualifiers lack restrict
  clause: "clGetKernelArgInfo: CL_KERNEL_ARG_TYPE_QUALIFIER"
  suite: programs
- name: required_size_reported_backwards
  does: CL_KERNEL_COMPILE_WORK_GROUP_SIZE lists its dimensions backwards
  clause: "clGetKernelWorkGroupInfo: it is (X, Y, Z)"
  suite: programs
- name: printf_hex_in_upper_case
  does: printf's %x prints capitals
  clause: "OpenCL C, printf: x uses the letters abcdef"
  suite: programs
- name: bad_binary_has_wrong_code
  does: a binary of junk gives CL_INVALID_VALUE
  clause: "clCreateProgramWithBinary: CL_INVALID_BINARY"
  suite: programs
- name: printf_narrows_doubles
  does: printf rounds a scalar double among its first four values to a float
  clause: "OpenCL C, printf: f, e, g and a convert a double argument"
  driver: current_pocl
  suite: programs
- name: printf_infinity_loses_its_sign
  does: printf prints a float's negative infinity, among its first four values, without a sign
  clause: "OpenCL C, printf: an infinity is converted as [-]inf or [-]infinity"
  driver: current_pocl
  suite: programs
- name: printf_infinity_never_in_capitals
  does: printf's %F prints inf and nan
  clause: "OpenCL C, printf: F produces INF, INFINITY or NAN"
  driver: current_pocl
  suite: programs
- name: spirv_constant_keeps_its_first_value
  does: a specialisation constant can be set only once
  clause: "clSetProgramSpecializationConstant: the last value overrides any earlier one"
  driver: current_pocl
  suite: programs
