# The listed problems of the fft suite, in the options of `clproof fft`. Each runs on random input, an
# impulse and a tone. Every kernel costs a compilation, so a case covers several features at once.
# A small batch mostly gets one line in each work-group, and a large one gets kernels that hold more
# values in each work-item. Where a method names several lines a group, the last group is partly empty.
#
#   kernels     groups (local memory and barriers), vectors (explicit vectors, no barriers), or both
#   limits      plan as for a device with a smaller group_size, local_bytes or slice_bytes
#   method      text in the plan for the first kind of kernel, on a typical GPU within the limits; " ... "
#               stands for any text. A unit test checks it, so that a change to the planner cannot
#               silently take a case off the path that it is there for
#   round_trip  also transform back, and compare with the input
#   level       quick, unless given
#   alone       no other test runs beside it, since it takes gigabytes of memory

- { name: "complex::length_1", options: -x 1 -b 70 -o --inv, kernels: [groups] }
- name: complex::length_13
  options: -x 13 -b 1001
  kernels: [groups]
  method: "16 lines a group ... radices [13], input staged, output staged"
- { name: "complex::length_64", options: -x 64 -b 1029, kernels: [groups, vectors], method: "2 lines a group" }
- { name: "complex::length_1000_backward", options: -x 1000 -b 67 --inv, kernels: [groups, vectors] }
- { name: "complex::length_1024", options: -x 1024 -b 259, kernels: [groups], round_trip: true }
- { name: "complex::length_2187", options: -x 2187 -b 19 -o, kernels: [groups] }
- { name: "complex::length_65536", options: -x 65536 -b 3, kernels: [groups, vectors], method: "passes 2" }
- name: complex::prime_1009
  options: -x 1009 -b 35
  kernels: [groups, vectors]
  method: passes 1 ... by convolution

- { name: "double::length_256_backward", options: -x 256 -b 131 --double --inv, kernels: [groups, vectors] }
- { name: "double::length_3146", options: -x 3146 -b 5 --double, kernels: [groups], method: "13, 11]" }
- name: double::prime_17
  options: -x 17 -b 203 --double -o
  kernels: [groups]
  method: "4 lines a group ... radices [17]"
- name: double::length_4096_stride_2
  options: -x 4096 -b 2 --double --isX 2 --osX 2
  kernels: [groups]
  method: exchanged by parts

- name: dimensions::plane_48_by_35
  options: -x 48 -y 35 -b 7 -o
  kernels: [groups, vectors]
  method: length 48 x 35
- name: dimensions::cube_25
  options: -x 25 -y 25 -z 25
  kernels: [groups]
  round_trip: true
  method: passes 2 ... length 25 x 25
- name: dimensions::box_double_backward
  options: -x 8 -y 6 -z 7 -b 5 --double --inv
  kernels: [groups]
  method: length 8 x 6 x 7
- { name: "dimensions::prime_37_by_3", options: -x 37 -y 3 -b 11, kernels: [groups], method: "radices [37, 3]" }

- { name: "planar::in_place", options: -x 96 -b 45 --inLayout 2 --outLayout 2, kernels: [groups] }
- { name: "planar::to_interleaved", options: -x 20 -b 37 --inLayout 2 -o --inv, kernels: [vectors] }
- { name: "planar::from_interleaved", options: -x 49 -b 37 --outLayout 2 -o --osX 3 --iD 50, kernels: [groups] }

- { name: "real::length_4096", options: -x 4096 -b 9 --inLayout 5 --outLayout 3, kernels: [groups] }
- { name: "real::odd_to_planar", options: -x 75 -b 41 --inLayout 5 --outLayout 4 -o, kernels: [groups, vectors] }
- { name: "real::from_planar", options: -x 128 -b 41 --inLayout 4 --outLayout 5 -o --double, kernels: [groups] }
- name: real::plane_backward
  options: -x 30 -y 9 -b 6 --inLayout 3 --outLayout 5
  kernels: [groups, vectors]
  method: length 30 x 9 ... input staged
- name: real::box_forward
  options: -x 9 -y 4 -z 3 -b 5 --inLayout 5 --outLayout 3
  kernels: [groups]
  method: length 9 x 4 x 3 ... output staged
- name: real::single_prime
  options: -x 257 --inLayout 3 --outLayout 5 -o
  kernels: [groups]
  method: passes 1 ... by convolution
- name: real::long_backward
  options: -x 16384 -b 3 --inLayout 3 --outLayout 5
  kernels: [groups]
  limits: { local_bytes: 16384 }
  method: passes 2

- name: strides::interleaved_batches
  options: -x 4 -y 4 -b 4 --inv --isX 4 --isY 16 --iD 1 --osX 4 --osY 16 --oD 1
  kernels: [groups, vectors]
- name: strides::transposed_in_place
  options: -x 24 -b 50 --osX 50 --oD 1
  kernels: [groups]
  method: "passes 2 ... length 1:"

- name: small_device::three_passes_in_slices
  options: -x 8192 -b 4 --inv --isX 2 --osX 2
  kernels: [groups]
  limits: { group_size: 4, local_bytes: 1024, slice_bytes: 131072 }
  method: passes 3, slices 2
- name: small_device::long_real
  options: -x 600 -b 3 --inLayout 5 --outLayout 3
  kernels: [groups]
  limits: { group_size: 32, local_bytes: 1024 }
  round_trip: true
  method: passes 2
- name: small_device::many_groups
  options: -x 4 -b 70001
  kernels: [groups]
  limits: { group_size: 1 }
  method: ": 1 lines a group"
- name: small_device::two_rounds
  options: -x 320 -b 3
  kernels: [groups]
  limits: { group_size: 32, local_bytes: 1024 }
  method: in two rounds
- name: small_device::box_in_two_passes
  options: -x 8 -y 96 -z 4 -b 3 --inv
  kernels: [groups]
  limits: { group_size: 32, local_bytes: 1024 }
  method: "passes 2 ... length 8 x ... x 4:"
- name: small_device::long_prime
  options: -x 263 -b 3 -o
  kernels: [groups]
  limits: { group_size: 32, local_bytes: 1024 }
  method: passes 3 ... by convolution

- name: large::length_1048576
  options: -x 1048576 -b 4
  kernels: [groups, vectors]
  level: full
  method: passes 2
- name: large::length_16777216
  options: -x 16777216 --inv
  kernels: [groups, vectors]
  level: full
  alone: true
  method: passes 3
- name: large::prime_1000003
  options: -x 1000003 -b 2 --double
  kernels: [groups, vectors]
  level: full
  method: passes 3 ... by convolution
- { name: "large::plane_1024", options: -x 1024 -y 1024 -b 2 --double, kernels: [groups, vectors], level: full }
- name: large::cube_128
  options: -x 128 -y 128 -z 128 -b 2
  kernels: [groups, vectors]
  level: full
  method: passes 2
- name: large::prime_61
  options: -x 61 -b 100003
  kernels: [groups]
  level: full
  method: "32 lines a group ... radices [61]"
- name: large::length_16384
  options: -x 16384 -b 301
  kernels: [groups]
  level: full
  method: passes 1 ... in two rounds
- name: large::prime_10007
  options: -x 10007 -b 301
  kernels: [groups]
  level: full
  method: passes 3 ... by convolution
- name: large::long_columns
  options: -x 12 -y 3872 -z 9 -b 11
  kernels: [groups]
  level: full
  method: "passes 2 ... length 12 x ... x 9:"
- name: large::short_real_rows
  options: -x 24 -b 200003 --inLayout 5 --outLayout 3
  kernels: [groups]
  round_trip: true
  level: full
  method: input staged, output staged
- name: large::real_box
  options: -x 60 -y 32 -z 51 -b 41 --inLayout 5 --outLayout 3
  kernels: [groups]
  round_trip: true
  level: full
  method: length 60 x 32 ... output staged
- name: large::offsets_past_32_bits
  options: -x 64 -b 9 --iD 67108865 --oD 67108865
  kernels: [groups, vectors]
  level: full
  alone: true
- name: large::real_1048576
  options: -x 1048576 -b 3 --inLayout 5 --outLayout 3
  kernels: [groups, vectors]
  round_trip: true
  level: full
  method: passes 2
