version: 1
expectations:
  # With the usual stack limit of 8 MiB. CL_KERNEL_WORK_GROUP_SIZE is 4096 whatever the kernel needs.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests:
      - capacity::private::*::free_group
      - capacity::private::*::largest_group
      - capacity::private::*::huge*
      - capacity::private::plain::unoptimised
    status: crash
    message: 'a private array of .*, global .*SIGSEGV'
    reason: a work-group whose private arrays do not fit a thread's stack is launched all the same
    clause: OpenCL API, clEnqueueNDRangeKernel; a launch that lacks resources is CL_OUT_OF_RESOURCES
    shown_by: capacity::private::barrier::free_group

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [capacity::names::kernel, capacity::names::kernel_from_binary]
    status: crash
    message: 'name of (25[3-9]|288|\d{4,}) characters.*SIGABRT'
    reason: a kernel whose name is too long for a file of the cache aborts the process
    clause: C99 6.4.2.1; an identifier has no maximum length
    shown_by: capacity::names::kernel

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [capacity::invalid::*_recursion]
    status: crash
    message: 'RECURSION, after the build succeeded.*SIG(ABRT|SEGV)'
    reason: a recursive program builds, and the stack overflows when its kernels and binary are asked for
    clause: OpenCL API, clCreateKernelsInProgram and clGetProgramInfo; a call succeeds or returns an error
    shown_by: capacity::invalid::direct_recursion

  # A chain of 20 functions takes a second, and one of 30 more than ten.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [capacity::deep::calls_unoptimised]
    status: timeout
    provoke: false
    message: '-cl-opt-disable, 70 levels of calls'
    reason: without optimisation, a kernel with 70 levels of calls never starts
    clause: OpenCL API, clEnqueueNDRangeKernel; a kernel that was enqueued runs, or ends with an error
    shown_by: capacity::deep::calls_unoptimised --level full

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [capacity::many::barriers]
    kinds: [wrong_data]
    message: '\d+ barriers, work-item'
    reason: values that work-items exchange through local memory between barriers are wrong
    clause: OpenCL C, Synchronization Functions; a barrier orders the work-group's accesses before and after it

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [capacity::long::sum]
    status: crash
    message: '20000 terms.*SIG(ABRT|SEGV)'
    reason: the compiler's stack overflows on a sum of 20,000 terms
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: capacity::long::sum --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [capacity::long::sum, capacity::deep::parentheses]
    status: crash
    message: '(20000 terms|10000 levels of parentheses).*SIG(ABRT|SEGV)'
    reason: the compiler's stack overflows on a sum of 20,000 terms, and on 10,000 levels of parentheses
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: capacity::long::sum --level full

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [capacity::invalid::definitions]
    status: crash
    message: 'UNDEFINED_VARIABLE.*SIGABRT'
    reason: an extern variable that is never defined aborts the process
    clause: OpenCL API, clBuildProgram; a build succeeds, or is CL_BUILD_PROGRAM_FAILURE
    shown_by: capacity::invalid::definitions --level full

  # Work-items that take only the first few dozen branches are right.
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::limits::switch, capacity::long::*_switch, capacity::long::else_if, capacity::many::labels]
    kinds: [wrong_data]
    message: '(labels|else if), work-item'
    reason: a choice among a hundred branches or more gives wrong results
    clause: C99 6.8.4 and 5.2.4.1; a switch, of up to 1,023 labels, or an if runs the branch that its expression selects
    shown_by: capacity::limits::switch

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::arguments::mixed]
    message: 'CL_INVALID_ARG_SIZE from clSetKernelArg: argument 9$'
    reason: the size of a struct that ends in padding is refused
    clause: OpenCL API, clSetKernelArg; arg_size is the size of the argument's type

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::invalid::*_recursion]
    status: crash
    message: 'RECURSION, after the build succeeded.*SIG(ABRT|SEGV)'
    reason: a recursive program builds, and the stack overflows when its kernels and binary are asked for
    clause: OpenCL API, clCreateKernelsInProgram and clGetProgramInfo; a call succeeds or returns an error
    shown_by: capacity::invalid::direct_recursion

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::limits::switch, capacity::long::*_switch, capacity::long::else_if, capacity::deep::calls]
    kinds: [wrong_data]
    message: '(labels|else if|levels of calls), work-item'
    reason: a choice among a hundred branches or more, or 70 levels of calls that can return early, gives wrong results
    clause: C99 6.8.4 and 5.2.4.1; a switch, of up to 1,023 labels, or an if runs the branch that its expression selects
    shown_by: capacity::limits::switch

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::limits::declarations]
    status: crash
    message: ', 1023 members: .*SIGSEGV'
    reason: the compiler crashes on an initialised struct of 1,023 members
    clause: C99 5.2.4.1; a struct may have 1,023 members

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::page_end::vload*, capacity::page_end::vstore*, capacity::page_end::async_copies]
    status: crash
    message: '^the build: .*SIGABRT'
    reason: the compiler aborts on vector loads and stores, and on asynchronous copies
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: capacity::page_end::vload

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::invalid::*_recursion]
    status: crash
    message: 'RECURSION: .*SIG(ABRT|SEGV)'
    reason: the compiler's stack overflows on a recursive program
    clause: OpenCL API, clBuildProgram; a build succeeds, or is CL_BUILD_PROGRAM_FAILURE
    shown_by: capacity::invalid::direct_recursion

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::invalid::oversized]
    status: crash
    message: 'HUGE_(PRIVATE|LOCAL)_ARRAY: .*SIGSEGV'
    reason: the compiler crashes on an array of 4 GiB
    clause: OpenCL API, clBuildProgram; a build succeeds, or is CL_BUILD_PROGRAM_FAILURE
    shown_when: the host has less memory than that, as under ulimit -v 3500000

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [capacity::invalid::definitions]
    message: 'UNDEFINED_FUNCTION: .*got CL_LINK_PROGRAM_FAILURE from clBuildProgram'
    reason: a build that lacks a function is CL_LINK_PROGRAM_FAILURE
    clause: OpenCL API, clBuildProgram; a failure to build is CL_BUILD_PROGRAM_FAILURE

  # The heap is damaged, so a name of 288 characters crashes only some processes.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [capacity::names::queries, capacity::names::kernel, capacity::names::kernel_from_binary]
    status: crash
    message: '(characters, KERNEL|name of (288|\d{4,}) characters).*SIG(ABRT|SEGV)'
    reason: a kernel with a long name corrupts the driver's heap
    clause: C99 6.4.2.1; an identifier has no maximum length

  # With the usual stack limit of 8 MiB.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [capacity::long::sum]
    status: crash
    message: '20000 terms.*SIG(ABRT|SEGV)'
    reason: the compiler's stack overflows on a sum of 20,000 terms
    clause: OpenCL API, clBuildProgram; a build succeeds, or is CL_BUILD_PROGRAM_FAILURE
    shown_by: capacity::long::sum --level full

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [capacity::names::similar]
    status: crash
    message: '^blur, .*blur_param_0.*SIGSEGV'
    reason: the compiler crashes on a program whose kernels are named blur, blur_param_0 and the like
    clause: C99 6.4.2.1; any name may be used that is neither a keyword nor reserved
    shown_by: capacity::names::similar --level full

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [capacity::names::foreign]
    message: '^a kernel named WARP_SZ: .*Parsing error near'
    reason: a kernel named WARP_SZ, which is a word of PTX, does not build
    clause: C99 6.4.2.1; any name may be used that is neither a keyword nor reserved
    shown_by: capacity::names::foreign --level full
