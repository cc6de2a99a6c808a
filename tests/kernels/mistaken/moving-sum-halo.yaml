# The local tile has room for only one of its two halos, so the right halo is written and read past its end.
version: 1
source: |
  #define GROUP 32
  #define RADIUS 2

  kernel void moving_sum(global const int *in, global int *out, int n)
  {
      local int tile[GROUP + RADIUS]; /* MISTAKE */
      int g = get_global_id(0);
      int l = get_local_id(0);

      tile[l + RADIUS] = in[g];
      if (l < RADIUS) {
          tile[l] = g >= RADIUS ? in[g - RADIUS] : 0;
          tile[l + GROUP + RADIUS] = g + GROUP < n ? in[g + GROUP] : 0; /* MISTAKE */
      }
      barrier(CLK_LOCAL_MEM_FENCE);

      int sum = 0;
      for (int k = 0; k <= 2 * RADIUS; k++)
          sum += tile[l + k]; /* MISTAKE */
      out[g] = sum;
  }
global: 128
local: 32
args:
  - { buffer: int, count: 128,
      data: [-32, -35, 48, 21, -13, 42, -7, 23, 12, -45, 9, 47, 23, 20, 13, 21, -50, 45, 30, 22, -44, -50, 11, 7, -8,
      -4, 27, 15, 5, -48, -16, -42, -10, -4, 33, -12, -47, 7, 17, -2, 21, -1, 21, 39, -27, -3, 11, -11, -3,
      -42, 29, -43, 15, 0, 28, -28, 24, 27, -35, -19, -2, -50, 39, 21, -24, 19, -33, 35, -7, 41, 43, -25, 35,
      33, -3, -9, -39, -46, 3, -31, -3, -45, 2, 6, -26, 46, -37, 14, 35, 24, -35, 37, -19, -40, 48, -31, -48,
      19, 4, -15, -38, 47, 2, 38, -13, -48, 12, -40, -19, -16, 8, -31, -38, 33, -23, 7, -38, -46, -1, 11, -30,
      24, -37, 25, 0, 23, 16, 45] }
  - { buffer: int, count: 128,
      expect: [-19, 2, -11, 63, 91, 66, 57, 25, -8, 46, 46, 54, 112, 124, 27, 49, 59, 68, 3, 3, -31, -54, -84, -44, 33,
      37, 35, -5, -17, -86, -111, -120, -39, -35, -40, -23, -2, -37, -4, 42, 56, 78, 53, 29, 41, 9, -33, -48,
      -16, -70, -44, -41, 29, -28, 39, 51, 16, -31, -5, -79, -67, -11, -16, 5, 22, 18, -10, 55, 79, 87, 87,
      127, 83, 31, 17, -64, -94, -122, -116, -122, -74, -71, -66, -17, -9, 3, 32, 82, 1, 75, 42, -33, -9, -5,
      -90, -52, -8, -71, -78, 17, 0, 34, 36, 26, -9, -51, -108, -111, -55, -98, -96, -44, -51, -52, -59, -67,
      -101, -67, -104, -42, -33, -7, -18, 35, 27, 109, 84, 84] }
  - { type: int, value: 128 }
