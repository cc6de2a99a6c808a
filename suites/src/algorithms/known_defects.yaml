version: 1
expectations:
  # for (gap = 1; gap < size; gap *= 2) { if (me % (2 * gap) == 0) part[me] += part[me + gap]; barrier(..); }
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [algorithms::reduction::two_conditions, algorithms::reduction::interleaved_modulo]
    message: '^\w+, (no options|-cl-std=CL[\d.]+), work-groups of .*the sum of work-group'
    reason: a tree reduction whose guard takes the local id modulo the step gives a wrong sum
    clause: OpenCL C, Synchronization Functions; a barrier orders the work-group's accesses before and after it

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [algorithms::reduction::two_conditions]
    status: crash
    message: 'work-groups of \[2\].*SIGSEGV'
    reason: a tree reduction whose guard has two conditions crashes in a work-group of two
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error
    shown_by: algorithms::reduction::two_conditions --level full

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [algorithms::transpose::in_place, algorithms::sparse::csr_stream]
    message: '-cl-opt-disable, work-groups of .*values wrong'
    reason: without optimisation, a kernel with barriers and conditions joined by && gives wrong values
    clause: OpenCL C, Synchronization Functions; a barrier orders the work-group's accesses before and after it
    shown_by: algorithms::transpose::in_place --level full

  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    tests: [algorithms::sparse::csr_stream]
    status: crash
    message: '-cl-opt-disable, work-groups of .*SIGSEGV'
    reason: without optimisation, a kernel with a loop on two conditions between barriers crashes
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error
    shown_by: algorithms::sparse::csr_stream --level full

  # random_programs::reduced::stride_that_wraps has the loop alone. With POCL_KERNELLIB_NAME=avx2 it is right.
  - driver: Portable Computing Language
    versions: { from: "3.1", to: "3.1" }
    device: skylake-avx512
    tests: [algorithms::cipher::aes128_bytes]
    message: '^uint, (no options|-cl-std=CL[\d.]+), work-groups of .*values wrong'
    reason: with AVX-512, AES is wrong, since a short loop reads state[5 * i % 16] as state[5 * i]
    clause: C99 6.5.5; the result of % is the remainder

  # The module does not load, for want of get_local_id, and the launch still reports success. The process
  # crashes some sixty kernels later, when the driver unloads that module.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [algorithms::matrix::async_copies]
    message: '-cl-opt-disable, work-groups of .*got 0xa5a5a5a5'
    reason: without optimisation, a kernel with an asynchronous copy does not run
    clause: OpenCL API, clEnqueueNDRangeKernel; a valid launch runs, or the call returns an error
    shown_by: algorithms::matrix::async_copies --level full

  # y = fma(-k, 3.0f, 1.0f); barrier(..); o[i] = fma(-k, y, k); is wrong in work-groups of 4, and right with 0.0f - k.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests:
      - algorithms::butterfly::fma_across_barrier
      - algorithms::butterfly::operators_across_barrier
      - algorithms::butterfly::vectors_across_barrier
      - algorithms::butterfly::in_place
      - algorithms::butterfly::constant_geometry
    message: '^(float|double), (no options|-cl-std=CL[\d.]+), work-groups of .*values wrong'
    reason: a negated floating-point value that is used on both sides of a barrier is wrong after it
    clause: OpenCL C, Address Space Qualifiers; each work-item has its own private variables

  - driver: Oclgrind
    versions: { from: "21.10", to: "21.10" }
    tests: [algorithms::hash::sha256_shifts, algorithms::cipher::chacha20_shifts, algorithms::big_number::long_division]
    message: '^uint, (no options|-cl-std=CL[\d.]+): .*CL_INVALID_KERNEL_NAME from clCreateKernel'
    reason: a kernel cannot be created if the optimiser joins two shifts into a funnel shift, as in a rotation
    clause: OpenCL API, clCreateKernel; CL_INVALID_KERNEL_NAME is for a name that the program lacks

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests:
      - algorithms::reduction::atomic_total
      - algorithms::reduction::compare_exchange_total
      - algorithms::histogram::*
      - algorithms::sort::odd_even_transposition
      - algorithms::matrix::async_copies
      - algorithms::sparse::coordinates
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on any atomic function or asynchronous copy
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests:
      - algorithms::reduction::serial_tail
      - algorithms::matrix::vectors
      - algorithms::transpose::swizzles
      - algorithms::n_body::direct
      - algorithms::n_body::tiled
      - algorithms::butterfly::operators_across_barrier
      - algorithms::butterfly::vectors_across_barrier
      - algorithms::butterfly::constant_geometry
      - algorithms::hash::sha256_built_ins
      - algorithms::hash::crc32_table
      - algorithms::cipher::chacha20_rotations
      - algorithms::cipher::chacha20_vectors
      - algorithms::cipher::aes128_table
      - algorithms::big_number::carries_in_vectors
      - algorithms::big_number::product_of_long_limbs
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on vloadn and vstoren
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [algorithms::filter::image_gaussian, algorithms::filter::image_dilation]
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGABRT'
    reason: the compiler aborts on any image function
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error

  # uint a[16] = {0}; crashes it, and a loop that stores the zeros does not.
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests:
      - algorithms::sort::radix_launches
      - algorithms::matrix::register_blocks
      - algorithms::n_body::cut_off
      - algorithms::hash::sha3_256
      - algorithms::cipher::chacha20_shifts
      - algorithms::big_number::product_by_rows
      - algorithms::big_number::montgomery
    status: crash
    message: '(no options|-cl-opt-disable): .*SIGSEGV'
    reason: the compiler crashes on a private array that is initialised to zeros
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
