version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "5.0" }
    tests: [work_items::ids::beyond_three_dimensions]
    message: 'get_(global_size|local_size|enqueued_local_size|num_groups)\(.*expected 0x1, got 0x0'
    reason: sizes in a dimension past the third are 0
    clause: OpenCL C, Work-Item Functions; for other values of dimindx a size is 1

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [work_items::ids::offsets_past_32_bits]
    message: 'get_global_(offset\(|linear_id)'
    reason: get_global_offset is cut to 32 bits
    clause: OpenCL C, Work-Item Functions; get_global_offset returns the offset given, as a size_t

  # POCL_DEBUG=err shows "undefined symbol: _group_id_z", though every call succeeds.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::ids::computed_dimension::remainder, work_items::ids::computed_dimension::loop_to_three]
    message: '(outside the range|get_enqueued_local_size\().*got 0xa5a5a5a5'
    reason: a kernel silently does not run if it calls get_group_id with a variable that is known to be less than 3
    clause: OpenCL C, Work-Item Functions; dimindx need not be a constant

  # work_group_all(1 << get_local_id(0)) is 0.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::work_group::int]
    message: 'work_group_all\(x\).*expected 0x1, got 0x0'
    reason: work_group_all takes the bitwise and of its predicates
    clause: OpenCL C, Work-group Collective Functions; any non-zero predicate is true

  # sub_group_non_uniform_reduce_logical_xor(1 << get_local_id(0)) of four work-items is true.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::sub_group::divergent::int]
    message: 'non_uniform_\w+_logical_xor\(x\).*expected 0x0, got 0x1'
    reason: the logical xor of a sub-group is bitwise
    clause: OpenCL C, Built-in Sub-Group Non-Uniform Scan and Reduction Functions; any non-zero predicate is true

  # o[i] = work_group_broadcast(o[i], 1); with a global half *o.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::work_group::half]
    status: crash
    message: 'CL3.1: .*SIGSEGV'
    reason: the vectoriser crashes on work_group_broadcast of a half
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  # sub_group_clustered_reduce_add(x, 1) is not x, with every work-item active.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::sub_group::divergent::*]
    message: '-cl-opt-disable, .* sub_group_clustered_reduce_\w+\(.*, work-group [0-4], .*values wrong\)$'
    reason: without optimisation, clustered reductions are wrong even where the whole sub-group calls them
    clause: OpenCL C, Sub-Group Functions; a clustered reduction covers the work-items of one cluster
    shown_when: the driver compiles for AVX2, as with CL_CONFIG_CPU_TARGET_ARCH=core-avx2
    shown_by: work_items::sub_group::divergent::uchar --level full

  # if (id % 3 == 0) o[id] = sub_group_broadcast_first(id + 16); else o[id] = sub_group_non_uniform_reduce_add(1u);
  # gives each sub-group one of the two results.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::sub_group::divergent::*, work_items::sub_group::intel::divergent::*]
    message: '-cl-opt-disable, .*sub_group_\w+\(.*, work-group \d+, .*values wrong\)$'
    reason: without optimisation, a sub-group that calls a function from a branch takes the branch as one
    clause: OpenCL C, Sub-Group Functions; the non-uniform functions need not be encountered by all work-items
    shown_by: work_items::sub_group::divergent::uchar --level full

  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::sub_group::divergent::*, work_items::sub_group::intel::divergent::*]
    status: crash
    message: '-cl-opt-disable.*SIGSEGV'
    reason: without optimisation, a sub-group that calls a function from a branch takes the branch as one
    clause: OpenCL C, Sub-Group Functions; the non-uniform functions need not be encountered by all work-items
    shown_by: work_items::sub_group::divergent::char --level full

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "5.0" }
    tests: [work_items::local_memory::unused_object]
    status: crash
    message: 'opt-disable.*SIGABRT'
    reason: the compiler aborts on a local variable that is never used
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [work_items::sub_group::*]
    message: 'expected get_enqueued_num_sub_groups.*enqueued_count: 1 '
    reason: get_enqueued_num_sub_groups is always 1
    clause: OpenCL C, Work-Item Functions; with uniform work-groups it equals get_num_sub_groups
    shown_by: work_items::sub_group::divergent::int

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [work_items::sub_group::exchange::*, work_items::sub_group::divergent::*]
    message: '(?s)Cannot find symbol \S*(sub_group_(non_uniform_broadcast|broadcast_first|inverse_ballot|ballot_)|get_sub_group_\w\w_mask)'
    reason: of cl_khr_subgroup_ballot, only sub_group_ballot links
    clause: OpenCL C, Built-in Sub-Group Ballot Functions
    shown_by: work_items::sub_group::divergent::float

  - driver: Portable Computing Language
    versions: { from: "5.0", to: "7.1" }
    tests: [work_items::sub_group::divergent::*]
    message: 'sub_group_(shuffle|shuffle_xor|ballot)\(.*work-group ([6-9]|1[01]),'
    reason: a sub-group that calls a shuffle or ballot from a branch takes the branch as one
    clause: OpenCL C, Sub-Group Functions; shuffles and ballots need not be encountered by all work-items
    shown_by: work_items::sub_group::divergent::float

  # if (get_global_id(0) + 1 != get_global_size(0)) return; lets no work-item through in a range of 2^31 + 2^17.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::large::*past_3*]
    message: 'ids and sizes disagree with the range'
    reason: optimised kernels get global ids past 2^31 wrong
    clause: OpenCL C, Work-Item Functions; ids and sizes are of type size_t
    shown_by: work_items::large::past_31_bits

  # It is right with -cl-opt-disable.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [work_items::ids::early_return]
    message: 'id & 0xffff.*expected 0x1, got 0x0'
    reason: a kernel that returns unless the low 16 bits of its id are 0 runs only for the id 0
    clause: OpenCL API, Execution of Kernel-instances; each work-item executes the kernel

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [work_items::ids::beyond_three_dimensions]
    message: 'get_(global_size|local_size|num_groups)\(.*expected 0x1, got 0x0'
    reason: sizes in a dimension past the third are 0
    clause: OpenCL C, Work-Item Functions; for other values of dimindx a size is 1

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [work_items::ids::beyond_three_dimensions]
    status: crash
    message: 'SIGABRT'
    reason: the compiler aborts on get_global_size(3)
    clause: OpenCL C, Work-Item Functions; for other values of dimindx a size is 1

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [work_items::ids::*, work_items::large::*, work_items::async_copy::*, work_items::smoke::ids, work_items::smoke::async_copy]
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on any atomic function or asynchronous copy
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: work_items::async_copy::char

  # With local uchar *p and local uchar a[5]: p[0] = 1; a[0] = 2; leaves 2 in both.
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [work_items::local_memory::separate_objects]
    message: 'work-group 0, byte 0 of bytes'
    reason: the first local argument overlaps the local variables
    clause: OpenCL C, Address Space Qualifiers; distinct objects do not overlap

  # In a range of 2^31 + 1024, get_global_size(0) is 0xffffffff80000400.
  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [work_items::large::*past_3*, work_items::ids::offsets_past_3*]
    message: 'work-items (whose ids and sizes disagree with|with a global id outside) the range'
    reason: global ids and sizes are signed 32-bit numbers
    clause: OpenCL C, Work-Item Functions; ids and sizes are of type size_t
    shown_by: work_items::ids::offsets_past_31_bits

  # With POCL_PREGION_VALUE_REMAT=0 it is right.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::barrier::*, work_items::sub_group::uniform::*]
    message: 'in the flow KEPT_LOAD|THROUGH\(in_'
    reason: a value read from memory is read again after later barriers, when the memory has changed
    clause: OpenCL C, Synchronization Functions; a barrier orders the memory accesses before and after it
    shown_by: work_items::barrier::local

  # With POCL_PREGION_VALUE_REMAT=0 it is right.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::async_copy::*, work_items::sub_group::exchange::*]
    message: '-cl-opt-disable, .*(async_work_group| sub_group_shuffle\(x, own\) of \w+, work-group)'
    reason: without optimisation, values that are computed again after a barrier come out wrong
    clause: OpenCL C, Synchronization Functions; a barrier orders the memory accesses before and after it
    shown_by: work_items::async_copy::int
    shown_when: the other tests of its group have run before it in the same worker

  # The module does not load, for want of _pocl_sub_group_size, and the launch and the next read still report success.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::*]
    message: '-cl-opt-disable, .*, work-group 0, work-item 0: .*got Place \{ sub_group: 2779096485, '
    reason: without optimisation, a kernel that asks about its sub-group does not run
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error
    shown_by: work_items::sub_group::exchange::int

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::*]
    status: crash
    message: '-cl-opt-disable.*SIG(ABRT|SEGV)'
    reason: without optimisation, a kernel that asks about its sub-group does not run
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error
    shown_by: work_items::sub_group::exchange::int

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [work_items::large::past_32_bits*]
    status: crash
    message: 'global \[\d{10}\].*SIGABRT'
    reason: a global size past 2^32 aborts the process, though size_t has 64 bits
    clause: OpenCL API, clEnqueueNDRangeKernel; global_work_size is limited only by the size of size_t
    shown_by: work_items::large::past_32_bits

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::intel::divergent::*]
    message: 'work-group ([6-9]|1[01]),'
    reason: a sub-group that calls one of Intel's shuffles from a branch takes the branch as one
    clause: cl_intel_subgroups, Sub-group Shuffle Functions; they need not be encountered by all work-items
    shown_by: work_items::sub_group::intel::divergent::uint

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::intel::uniform::*]
    message: '(?s)Cannot find symbol \S*intel_sub_group_(reduce|scan|broadcast|shuffle\w*Dv)'
    reason: Intel's reductions, scans, broadcasts and vector shuffles of 8 and 16 bits do not link
    clause: cl_intel_subgroups_char and cl_intel_subgroups_short, New OpenCL C Functions
    shown_by: work_items::sub_group::intel::uniform::char

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::block_io::image::*]
    message: '(?s)Cannot find symbol \S*intel_sub_group_block_\w*ocl_image2d'
    reason: block reads and writes of images do not link
    clause: cl_intel_subgroups, Sub-group Read and Write Functions
    shown_by: work_items::sub_group::block_io::image::ushort

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::required_size]
    message: 'CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: .*got CL_INVALID_VALUE|CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: expected \d+, got \d+$'
    reason: a kernel's queries do not know its required sub-group size
    clause: cl_intel_required_subgroup_size, Additions to clGetKernelSubGroupInfo

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::required_size]
    message: 'expected get_num_sub_groups\(\) to be the number of sub-groups, .* count: 2,'
    reason: get_num_sub_groups leaves out a last sub-group that is smaller than the required size
    clause: OpenCL C, Work-Item Functions; it is the number of sub-groups in the work-group

  # Build p[0] = 1 + get_sub_group_id() and run it. Then p[0] = 2 + get_sub_group_id(), built with -cl-opt-disable, stores 1.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::intel::*, work_items::sub_group::block_io::global::*]
    message: '-cl-opt-disable, .*intel_sub_group_\w+.*values wrong\)$'
    reason: without optimisation, a kernel that asks about its sub-group runs the code of an earlier program
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error
    shown_by: work_items::sub_group::block_io::global::ushort --level full
    shown_when: the other tests of its group have run before it in the same worker

  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [work_items::sub_group::block_io::image::uint]
    message: '(?s)no matching function for call to .\w*intel_sub_group_block_write_ui'
    reason: the block writes with the suffix _ui do not take a write-only image
    clause: cl_intel_subgroups_short, New OpenCL C Functions; they are aliases of the functions without a suffix
