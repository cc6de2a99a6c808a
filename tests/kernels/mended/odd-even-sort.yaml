# Sorts blocks of 32 keys by odd-even transposition.
version: 1
source: |
  #define KEYS 32

  kernel void sort_blocks(global int *keys)
  {
      local int block[KEYS];
      int l = get_local_id(0);
      int base = get_group_id(0) * KEYS;
      block[2 * l] = keys[base + 2 * l];
      block[2 * l + 1] = keys[base + 2 * l + 1];
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int pass = 0; pass < KEYS; pass++) {
          int i = 2 * l + (pass & 1);
          if (i + 1 < KEYS && block[i] > block[i + 1]) {
              int larger = block[i];
              block[i] = block[i + 1];
              block[i + 1] = larger;
          }
          barrier(CLK_LOCAL_MEM_FENCE);
      }
      keys[base + 2 * l] = block[2 * l];
      keys[base + 2 * l + 1] = block[2 * l + 1];
  }
global: 64
local: 16
args:
  - { buffer: int, count: 128, data: { random: { min: -1000, max: 1000, seed: 700 } } }
