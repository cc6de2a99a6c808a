# Replaces each value of a row by its difference from the one before, in blocks of 32.
version: 1
source: |
  #define BLOCK 32

  kernel void delta(global const short *in, global int *out, int length)
  {
      local int block[BLOCK];
      int l = get_local_id(0);
      int row = get_group_id(0) * length;

      for (int base = 0; base < length; base += BLOCK) {
          int i = base + l;
          if (i < length)
              block[l] = in[row + i];
          barrier(CLK_LOCAL_MEM_FENCE);
          if (i < length)
              out[row + i] = block[l] - (l > 0 ? block[l - 1] : 0);
          barrier(CLK_LOCAL_MEM_FENCE);
      }
  }
global: 128
local: 32
args:
  - { buffer: short, count: 320, data: { random: { min: -2000, max: 2000, seed: 697 } } }
  - { buffer: int, count: 320 }
  - { type: int, value: 80 }
