# Counts the six-bit digits of the keys of each work-group, for a radix sort.
version: 1
source: |
  #define DIGITS 64

  kernel void count_digits(global const uint *keys, global uint *counts, int shift)
  {
      local uint seen[DIGITS];
      int l = get_local_id(0);
      int size = get_local_size(0);

      for (int d = l; d < DIGITS; d += size)
          seen[d] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);

      uint digit = (keys[get_global_id(0)] >> shift) & (DIGITS - 1);
      atomic_inc(&seen[digit]);
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int d = l; d < DIGITS; d += size)
          counts[d * get_num_groups(0) + get_group_id(0)] = seen[d];
  }
global: 128
local: 32
args:
  - { buffer: uint, count: 128, data: { random: { min: 0, max: 1000000, seed: 344 } } }
  - { buffer: uint, count: 256 }
  - { type: int, value: 6 }
