# Work-items past the end of the data leave their local slots unwritten, and the reduction reads them.
version: 1
source: |
  kernel void cheapest(global const int *price, global int *partial, local int *low, int n)
  {
      int l = get_local_id(0);
      int g = get_global_id(0);
      if (g < n)
          low[l] = price[g];
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int s = get_local_size(0) / 2; s > 0; s >>= 1) {
          if (l < s)
              low[l] = min(low[l], low[l + s]); /* MISTAKE */
          barrier(CLK_LOCAL_MEM_FENCE);
      }
      if (l == 0)
          partial[get_group_id(0)] = low[0];
  }
global: 192
local: 64
args:
  - { buffer: int, count: 150,
      data: [7162, 6004, 4980, 1096, 5541, 4980, 5293, 8646, 9951, 3252, 2645, 5998, 3687, 3087, 7377, 5799, 1614,
      5287, 8844, 2887, 494, 8926, 7662, 8985, 1092, 7080, 1107, 6565, 7890, 7325, 8801, 6876, 4885, 9609,
      4217, 3885, 1276, 7841, 5342, 4582, 2936, 4085, 3229, 690, 2734, 5404, 1538, 6503, 1310, 1401, 74, 479,
      3266, 911, 1768, 4886, 5940, 3464, 2774, 9762, 358, 3766, 1584, 7479, 4944, 3444, 1212, 4380, 4390,
      2469, 3575, 8176, 7671, 9904, 2220, 8723, 6302, 5961, 2153, 4348, 9998, 2465, 1482, 558, 9384, 6990,
      6047, 14, 3163, 798, 7272, 4385, 1970, 4668, 506, 5360, 8468, 8847, 9953, 4482, 8394, 7334, 6266, 5327,
      3830, 8594, 5691, 6817, 4795, 4142, 2118, 1369, 9623, 3928, 3766, 118, 9135, 7696, 267, 5604, 5387,
      5327, 6679, 3352, 13, 9490, 2676, 819, 9424, 1744, 8473, 1131, 3454, 67, 8166, 1714, 5065, 3354, 2113,
      4196, 425, 4962, 2465, 7227, 2541, 8257, 1798, 1962, 266, 556] }
  - { buffer: int, count: 3, expect: [74, 13, 67] }
  - { local: int, count: 64 }
  - { type: int, value: 150 }
