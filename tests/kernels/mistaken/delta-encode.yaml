# The loop starts at the local id, so in the last round only some work-items enter it and reach its barriers.
version: 1
source: |
  #define BLOCK 32

  kernel void delta(global const short *in, global int *out, int length)
  {
      local int block[BLOCK];
      int l = get_local_id(0);
      int row = get_group_id(0) * length;

      for (int i = l; i < length; i += BLOCK) { /* MISTAKE */
          block[l] = in[row + i];
          barrier(CLK_LOCAL_MEM_FENCE); /* MISTAKE */
          out[row + i] = block[l] - (l > 0 ? block[l - 1] : 0);
          barrier(CLK_LOCAL_MEM_FENCE); /* MISTAKE */
      }
  }
global: 128
local: 32
args:
  - { buffer: short, count: 320, data: { random: { min: -2000, max: 2000, seed: 697 } } }
  - { buffer: int, count: 320 }
  - { type: int, value: 80 }
