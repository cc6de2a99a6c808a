# The first pass adds to a global buffer of sums that nothing has written.
version: 1
source: |
  kernel void add_frames(global const uchar *frames, global uint *sums, int count)
  {
      int i = get_global_id(0);
      int pixels = get_global_size(0);
      for (int f = 0; f < count; f++)
          sums[i] += frames[f * pixels + i]; /* MISTAKE */
  }

  kernel void average(global const uint *sums, global uchar *out, int count)
  {
      int i = get_global_id(0);
      uint n = count;
      out[i] = convert_uchar_sat((sums[i] + n / 2) / n);
  }
objects:
  frames: { buffer: uchar, count: 192,
      data: [206, 229, 90, 166, 205, 54, 85, 181, 229, 30, 191, 225, 39, 190, 206, 138, 63, 181, 179, 72, 175, 231,
      151, 63, 206, 165, 58, 236, 100, 38, 97, 238, 194, 96, 212, 212, 131, 8, 90, 108, 138, 117, 93, 1, 252,
      86, 129, 94, 28, 142, 50, 196, 199, 11, 6, 76, 83, 55, 46, 71, 61, 106, 75, 12, 21, 140, 186, 250, 89,
      109, 71, 56, 145, 217, 72, 197, 139, 61, 176, 182, 82, 59, 130, 88, 226, 134, 87, 209, 136, 6, 15, 122,
      164, 167, 165, 61, 125, 215, 253, 75, 164, 216, 124, 157, 66, 118, 199, 19, 52, 244, 19, 102, 94, 239,
      62, 145, 83, 108, 251, 90, 123, 250, 104, 190, 148, 223, 100, 219, 147, 83, 216, 99, 221, 49, 183, 204,
      103, 14, 122, 64, 232, 35, 5, 92, 2, 122, 49, 76, 163, 191, 110, 93, 116, 11, 97, 59, 59, 91, 207, 115,
      32, 205, 36, 196, 14, 73, 250, 48, 15, 6, 95, 49, 55, 247, 63, 66, 192, 2, 187, 77, 13, 49, 72, 86, 169,
      28, 115, 163, 208, 104, 134, 57] }
  sums: { buffer: uint, count: 48 }
  out: { buffer: uchar, count: 48,
      expect: [90, 177, 111, 128, 183, 118, 81, 127, 124, 54, 133, 94, 53, 158, 127, 92, 53, 191, 116, 166, 90, 130,
      181, 64, 122, 160, 82, 168, 111, 142, 109, 176, 154, 60, 186, 119, 148, 60, 108, 152, 137, 41, 86, 88,
      214, 98, 108, 76] }
steps:
  - { kernel: add_frames, global: 48, local: 16, args: [frames, sums, { type: int, value: 4 }] }
  - { kernel: average, global: 48, local: 16, args: [sums, out, { type: int, value: 4 }] }
