version: 1
expectations:
  # kernel void k(global int *o) { vstore2(vload2(1, o), 0, o); }
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [vectors::load_store::*]
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on vloadn and vstoren
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: vectors::load_store::char

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [vectors::structs::nested, vectors::structs::packed, vectors::structs::union, vectors::structs::array, vectors::structs::random]
    message: 'CL_INVALID_ARG_SIZE from clSetKernelArg: argument 1'
    reason: the size of a struct that holds a padded struct is refused
    clause: OpenCL API, clSetKernelArg; arg_size is the size of the argument's type

  # It prints "Unsupported constant int size: 3 bytes".
  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [vectors::structs::small, vectors::structs::random]
    message: 'no options.*CL_INVALID_KERNEL_NAME'
    reason: a kernel in which the optimiser made an integer of three bytes cannot be created
    clause: OpenCL API, clCreateKernel; a kernel of a built program can be created

  # The routes after "members of an initialised constant" fail with it. Optimised, all are right.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [vectors::structs::*]
    message: 'opt-disable, (members of an init|passed to|in a private|through local|members written|assigned from).*CL_OUT_OF_RESOURCES'
    reason: without optimisation, reading the members of a struct at program scope ruins the context
    clause: OpenCL C, Address Space Qualifiers; a constant variable may be of any type
    shown_by: vectors::structs::nested

  # It prints "Could not find a dominating alternative variable". With POCL_WORK_GROUP_METHOD=cbs all is right.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [vectors::structs::*]
    status: crash
    message: 'members in global memory: .*SIGABRT'
    reason: the compiler aborts when it makes the work-item loops of some kernels with barriers
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error
    shown_by: vectors::structs::nested

  # In union { ulong l; struct { ushort3 a; uchar b; } s; }, the top two bytes of l are lost.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [vectors::structs::union, vectors::structs::random]
    message: 'union.*passed to a function and returned.*\([1-9]\d? of \d+ values wrong'
    reason: a union that passes through a function loses the bytes that are padding in one of its members
    clause: OpenCL C, C99 6.5.16.1 and 6.5.2.2; a struct is copied with the values of all its members

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [vectors::structs::vector_of_three, vectors::structs::random]
    message: '^struct \{.*[a-z]3 m\d.* S, [^,]*, members of an initialised constant'
    kinds: [wrong_data]
    reason: a constant struct with a vector of three is initialised without that vector's padding
    clause: OpenCL C, Alignment of Types; a vector of three takes the room of four

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [vectors::structs::array, vectors::structs::random]
    message: '^struct \{.*struct \{.*\} m\d\[3\].* S, [^,]*, in a private array, .*\[\d\]\.m\d: .*got 0xa5 '
    reason: in a private array of structs that hold an array of padded structs, a member loses some of its bytes
    clause: OpenCL C, C99 6.5.16.1; a struct is copied with the values of all its members

  # kernel void k(global S *o, constant S *c) { o[0] = c[1]; }
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [vectors::structs::*]
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGSEGV'
    reason: the compiler crashes on a struct that is assigned from constant memory
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: vectors::structs::nested
