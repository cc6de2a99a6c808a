version: 1
expectations:
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "7.1" }
    tests: [atomics::c11::expected_in_memory::*]
    message: '(?s)_expected\[0\].*Cannot find symbol \S*atomic_compare_exchange'
    reason: compare-and-exchange does not link unless the expected value is in private memory
    clause: OpenCL C, The atomic_compare_exchange Functions; expected may be in global, local or private memory
    shown_by: atomics::c11::expected_in_memory::int

  # local atomic_float a; atomic_init(&a, 0.0f); float e = -0.0f; atomic_compare_exchange_strong(&a, &e, 1.0f) succeeds.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [atomics::c11::*float, atomics::c11::*double]
    message: 'each work-item, atomic_compare_exchange.*in_local.*(cell|guess) 0x(80+|0|7f[cf]8?0+)\b'
    reason: compare-and-exchange in local memory compares floating-point values, not their bits
    clause: OpenCL C, The atomic_compare_exchange Functions; the comparison is that of memcmp
    shown_by: atomics::c11::double

  - driver: NVIDIA CUDA
    versions: { from: "580", to: "580" }
    tests: [atomics::c11::*float, atomics::c11::*double]
    message: '(?s)atomic_compare_exchange.*Unresolved extern function \S*atomic_(float|double)'
    reason: compare-and-exchange of atomic_float and atomic_double does not link
    clause: OpenCL C, The atomic_compare_exchange Functions; they take every atomic type
    shown_by: atomics::c11::double

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [atomics::c11::*float]
    status: crash
    message: 'SIGABRT'
    reason: the compiler aborts on a compare-and-exchange of atomic_float
    clause: OpenCL C, The atomic_compare_exchange Functions; they take every atomic type
    shown_by: atomics::c11::float

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [atomics::c11::flag]
    message: 'TOGGLE.*step 2, .*expected 0x0, got 0x1'
    reason: atomic_flag_clear leaves the flag set
    clause: OpenCL C, The atomic_flag_clear Functions

  # kernel void k(global int *o) { atomic_inc(o); }
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [atomics::*]
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on any atomic function
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: atomics::atom::int

  # It prints "Could not find a dominating alternative variable". With POCL_WORK_GROUP_METHOD=cbs all is right.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [atomics::c11::flag, atomics::ordering::*]
    status: crash
    message: '(TOGGLE|MESSAGE), local, .*SIGABRT'
    reason: the compiler aborts when it makes the work-item loops of some kernels with barriers
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid kernel runs, or the call returns an error

  # With POCL_PREGION_VALUE_REMAT=0 it is right.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [atomics::c11::flag, atomics::ordering::memory_orders]
    message: '-cl-opt-disable, (ELECTION|HANDSHAKE), .*no write past the end of all_(flags|results)'
    reason: without optimisation, addresses that are computed again after a barrier come out wrong
    clause: OpenCL C, Synchronization Functions; a barrier orders the memory accesses before and after it
