# A product of square matrices, in tiles of 8 by 8.
version: 1
source: |
  #define TILE 8

  kernel void product(global const float *a, global const float *b, global float *c, int n)
  {
      local float ta[TILE][TILE];
      local float tb[TILE][TILE];
      int x = get_local_id(0), y = get_local_id(1);
      int column = get_global_id(0), row = get_global_id(1);
      float sum = 0.0f;

      for (int t = 0; t < n; t += TILE) {
          ta[y][x] = a[row * n + t + x];
          tb[y][x] = b[(t + y) * n + column];
          barrier(CLK_LOCAL_MEM_FENCE);
          for (int k = 0; k < TILE; k++)
              sum += ta[y][k] * tb[k][x];
          barrier(CLK_LOCAL_MEM_FENCE);
      }
      c[row * n + column] = sum;
  }
global: [24, 24]
local: [8, 8]
args:
  - { buffer: float, count: 576, data: { repeat: [1, -2, 3, 0.5, -4, 2, 5] } }
  - { buffer: float, count: 576, data: { repeat: [2, 1, -1, 3, 0.25, -3, 4, 6, -5, 7, 1.5] } }
  - { buffer: float, count: 576 }
  - { type: int, value: 24 }
