# The shift from an inclusive to an exclusive scan makes the first work-item read before the start of local memory.
version: 1
source: |
  kernel void exclusive_scan(global const uint *in, global uint *out, local uint *sums)
  {
      int l = get_local_id(0);
      int size = get_local_size(0);
      sums[l] = in[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int step = 1; step < size; step *= 2) {
          uint before = l >= step ? sums[l - step] : 0;
          barrier(CLK_LOCAL_MEM_FENCE);
          sums[l] += before;
          barrier(CLK_LOCAL_MEM_FENCE);
      }
      out[get_global_id(0)] = sums[l - 1]; /* MISTAKE */
  }
global: 256
local: 64
args:
  - { buffer: uint, count: 256, data: { random: { min: 0, max: 100, seed: 348 } } }
  - { buffer: uint, count: 256 }
  - { local: uint, count: 64 }
