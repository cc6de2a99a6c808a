# One level of a Haar transform in each work-group: sums first, then differences.
version: 1
source: |
  kernel void haar(global const int *in, global int *out, local int *block)
  {
      int l = get_local_id(0);
      int g = get_global_id(0);
      int pairs = get_local_size(0) / 2;
      block[l] = in[g];
      barrier(CLK_LOCAL_MEM_FENCE);

      if (l < pairs) {
          int at = 2 * l;
          out[g] = block[at] + block[at + 1];
      } else {
          int at = 2 * (l - pairs);
          out[g] = block[at] - block[at + 1];
      }
  }
global: 256
local: 64
args:
  - { buffer: int, count: 256, data: { random: { min: -500, max: 500, seed: 328 } } }
  - { buffer: int, count: 256 }
  - { local: int, count: 64 }
