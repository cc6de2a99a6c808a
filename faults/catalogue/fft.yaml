# Faults in compiling and launching kernels whose names start with `fft`. Their behaviour is in src/seeded/fft.rs.

# The compiler
- name: barriers_dropped
  does: every barrier is removed
  clause: "OpenCL C, Synchronization Functions: all work-items reach a barrier before any goes on"
  suite: fft
- name: last_barrier_dropped
  does: a program's last barrier is removed
  clause: "OpenCL C, Synchronization Functions: all work-items reach a barrier before any goes on"
  suite: fft
- name: literals_keep_five_decimals
  does: floating-point literals keep five decimals
  clause: "OpenCL C (C99, Floating constants): a literal is the nearest value or its neighbour"
  suite: fft
- name: radix_5_constant_wrong
  does: sin(2 pi / 5) is wrong in its fifth digit
  clause: "OpenCL C (C99, Floating constants): a literal is the nearest value or its neighbour"
  suite: fft
- name: radix_7_constant_wrong
  does: sin(2 pi / 7) is wrong in its fifth digit
  clause: "OpenCL C (C99, Floating constants): a literal is the nearest value or its neighbour"
  suite: fft
- name: double_literals_become_float
  does: double literals are read as floats
  clause: "OpenCL C (C99, Floating constants): a literal with no suffix is a double"
  suite: fft
- name: ids_lose_their_high_bits
  does: group ids keep 6 bits and global ids 12
  clause: "OpenCL C, Work-Item Functions: each work-item has a unique id"
  report: cogciprocate/ocl 226
  suite: fft
- name: valid_program_refused
  does: a program with doubles fails to build
  clause: "clBuildProgram: a valid program builds"
  suite: fft

# Launches
- name: last_of_odd_work_groups_skipped
  does: the last of an odd number of work-groups does not run
  clause: "Execution Model: a work-item runs for each point of the range"
  suite: fft
- name: last_of_many_work_groups_skipped
  does: the last of more than 256 work-groups does not run
  clause: "Execution Model: a work-item runs for each point of the range"
  suite: fft
- name: one_launch_in_ten_lost
  does: every tenth launch does nothing
  clause: "clEnqueueNDRangeKernel: the kernel is executed, or an error is returned"
  suite: fft
- name: scalar_argument_loses_low_bit
  does: a 4-byte argument loses its lowest bit
  clause: "clSetKernelArg: the value is copied"
  suite: fft

# Results, in buffers of 64 KiB or more
- name: one_element_is_nan
  does: 16 bytes of a kernel's output are NaN
  clause: "Memory Model: a read gives the last value written"
  suite: fft
- name: one_f32_element_slightly_wrong
  does: two f32 elements of an output are off by one part in 10^4
  clause: "OpenCL C, Relative Error as ULPs: sums and products are correctly rounded"
  suite: fft
- name: one_f64_element_slightly_wrong
  does: one f64 element of an output is off by one part in 10^12
  clause: "OpenCL C, Relative Error as ULPs: sums and products are correctly rounded"
  suite: fft
- name: f32_stores_lose_seven_bits
  does: half of an f32 output loses its last 7 bits
  clause: "OpenCL C, Relative Error as ULPs: sums and products are correctly rounded"
  suite: fft
- name: f64_stores_lose_seven_bits
  does: half of an f64 output loses its last 7 bits
  clause: "OpenCL C, Relative Error as ULPs: sums and products are correctly rounded"
  suite: fft

# Memory around the results
- name: last_byte_of_output_overwritten
  does: the last byte of a kernel's output buffer becomes 0x3c
  clause: "Memory Model: a read gives the last value written"
  suite: fft
- name: one_table_entry_misread
  does: one entry of a read-only buffer of 4 KiB or more is misread
  clause: "Memory Model: a read gives the last value written"
  suite: fft
