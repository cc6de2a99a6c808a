# Transposes a matrix whose sides are not multiples of the tile.
version: 1
source: |
  #define TILE 8

  kernel void transpose(global const int *in, global int *out, int w, int h)
  {
      local int tile[TILE][TILE + 1];
      int lx = get_local_id(0), ly = get_local_id(1);
      int x0 = get_group_id(0) * TILE, y0 = get_group_id(1) * TILE;
      bool loads = x0 + lx < w && y0 + ly < h;
      bool stores = y0 + lx < h && x0 + ly < w;

      if (loads)
          tile[ly][lx] = in[(y0 + ly) * w + x0 + lx];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (stores)
          out[(x0 + ly) * h + y0 + lx] = tile[lx][ly];
  }
global: [16, 16]
local: [8, 8]
args:
  - { buffer: int, count: 120, data: { range: { start: 0, step: 1 } } }
  - { buffer: int, count: 120,
      expect: [0, 12, 24, 36, 48, 60, 72, 84, 96, 108, 1, 13, 25, 37, 49, 61, 73, 85, 97, 109, 2, 14, 26, 38, 50, 62,
      74, 86, 98, 110, 3, 15, 27, 39, 51, 63, 75, 87, 99, 111, 4, 16, 28, 40, 52, 64, 76, 88, 100, 112, 5, 17,
      29, 41, 53, 65, 77, 89, 101, 113, 6, 18, 30, 42, 54, 66, 78, 90, 102, 114, 7, 19, 31, 43, 55, 67, 79,
      91, 103, 115, 8, 20, 32, 44, 56, 68, 80, 92, 104, 116, 9, 21, 33, 45, 57, 69, 81, 93, 105, 117, 10, 22,
      34, 46, 58, 70, 82, 94, 106, 118, 11, 23, 35, 47, 59, 71, 83, 95, 107, 119] }
  - { type: int, value: 12 }
  - { type: int, value: 10 }
