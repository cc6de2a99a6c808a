# Only the first 32 of 64 local counters are cleared, so the others are incremented and copied out without ever being set.
version: 1
source: |
  #define DIGITS 64

  kernel void count_digits(global const uint *keys, global uint *counts, int shift)
  {
      local uint seen[DIGITS];
      int l = get_local_id(0);
      int size = get_local_size(0);

      seen[l] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);

      uint digit = (keys[get_global_id(0)] >> shift) & (DIGITS - 1);
      atomic_inc(&seen[digit]); /* MISTAKE */
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int d = l; d < DIGITS; d += size)
          counts[d * get_num_groups(0) + get_group_id(0)] = seen[d]; /* MISTAKE */
  }
global: 128
local: 32
args:
  - { buffer: uint, count: 128, data: { random: { min: 0, max: 1000000, seed: 344 } } }
  - { buffer: uint, count: 256 }
  - { type: int, value: 6 }
