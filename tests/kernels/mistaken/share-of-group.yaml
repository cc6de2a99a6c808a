# A helper that holds barriers is called only by the work-items whose weight is not zero.
version: 1
source: |
  int group_total(local int *total, int value)
  {
      if (get_local_id(0) == 0)
          *total = 0;
      barrier(CLK_LOCAL_MEM_FENCE); /* MISTAKE */
      atomic_add(total, value);
      barrier(CLK_LOCAL_MEM_FENCE); /* MISTAKE */
      return *total;
  }

  kernel void shares(global const int *weight, global int *share)
  {
      local int total;
      int i = get_global_id(0);
      int w = weight[i];
      int result = 0;
      if (w != 0) /* MISTAKE */
          result = 1000 * w / group_total(&total, w); /* MISTAKE */
      share[i] = result;
  }
global: 96
local: 32
args:
  - { buffer: int, count: 96,
      data: [51, 0, 74, 160, 70, 92, 173, 47, 161, 119, 129, 0, 167, 122, 32, 37, 146, 185, 108, 118, 35, 119, 129,
      0, 84, 0, 13, 103, 33, 0, 0, 0, 188, 53, 154, 163, 0, 0, 162, 113, 194, 30, 0, 140, 160, 148, 39, 96,
      117, 125, 180, 153, 118, 100, 150, 189, 0, 0, 72, 42, 119, 65, 134, 0, 129, 67, 26, 73, 37, 99, 127, 19,
      0, 71, 122, 17, 0, 136, 0, 105, 110, 60, 31, 39, 156, 24, 167, 164, 188, 142, 111, 84, 20, 143, 0, 0] }
  - { buffer: int, count: 96,
      expect: [20, 0, 29, 63, 27, 36, 69, 18, 64, 47, 51, 0, 66, 48, 12, 14, 58, 73, 43, 47, 13, 47, 51, 0, 33, 0, 5,
      41, 13, 0, 0, 0, 58, 16, 48, 50, 0, 0, 50, 35, 60, 9, 0, 43, 49, 46, 12, 29, 36, 39, 56, 47, 36, 31, 46,
      58, 0, 0, 22, 13, 37, 20, 41, 0, 52, 27, 10, 29, 14, 40, 51, 7, 0, 28, 49, 6, 0, 55, 0, 42, 44, 24, 12,
      15, 63, 9, 67, 66, 76, 57, 44, 34, 8, 57, 0, 0] }
