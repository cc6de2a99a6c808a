version: 1
expectations:
  # s[i] = a; barrier; x = s[15 - i]; barrier; s[i] = b; barrier; out[i] = x + s[15 - i]; gives 2 b.
  # With POCL_PREGION_VALUE_REMAT=0 it gives a + b. It also strikes the outputs of short butterflies, so a
  # kernel that does not exchange by parts can show it too. One with a single barrier cannot, since it
  # never overwrites local memory.
  - driver: Portable Computing Language
    versions: { from: "7.1", to: "7.1" }
    tests: [fft::*]
    message: "--kernels groups.*, element .*passes: .*[0-9] barriers"
    reason: a value read from local memory is read again after later barriers, when the memory has changed
    clause: OpenCL C, Synchronization Functions; a barrier orders the local memory accesses before and after it
    shown_by: fft::double::length_4096_stride_2

  # The same source is right with -cl-opt-disable, and wrong with the vectoriser off too. It also strikes a
  # kernel whose work-items share no address, where there can be no race.
  - driver: Intel(R) OpenCL
    versions: { from: "2026.22", to: "2026.22" }
    tests: [fft::real::single_prime, fft::every_length::*, fft::random::*]
    message: "--kernels groups.*, element .*passes: .*(by convolution|exchanged by parts)"
    reason: some optimised kernels with several barriers are right only in a group's last work-items
    clause: OpenCL C, Synchronization Functions; a barrier orders the local memory accesses before and after it

  # local float4 w[8]; ((local float *)w)[i] = a[i]; aborts the process.
  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [fft::*]
    status: crash
    message: "--kernels vectors.*SIGABRT"
    reason: the compiler aborts on a local array of vectors that is also accessed by component
    clause: OpenCL API, clBuildProgram; a valid program builds, or the call returns an error
    shown_by: fft::complex::length_1000_backward

  # local float4 w[2]; with o[i] = ((local float *)w)[i]; for i below 8 gives w[0].x eight times.
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [fft::every_length::*, fft::random::*]
    message: "--kernels vectors.*, element "
    reason: an index is lost when a local array of vectors is accessed by component
    clause: OpenCL C, Aliasing Rules; a vector counts as an array of its components
    shown_by: fft::random::sample
