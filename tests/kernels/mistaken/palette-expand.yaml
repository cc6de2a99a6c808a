# The guard lets the work-item at index n through, so it writes one pixel past the end of the global output.
version: 1
source: |
  uchar4 unpack(uint rgb)
  {
      return (uchar4)((uchar)(rgb >> 16), (uchar)(rgb >> 8), (uchar)rgb, (uchar)255);
  }

  /* The indices are padded to a whole number of work-groups; the pixels are not. */
  kernel void expand(global const uchar *index, constant uint *palette, global uchar4 *pixels, int n)
  {
      int i = get_global_id(0);
      uint rgb = palette[index[i] & 15];
      if (i <= n) /* MISTAKE */
          pixels[i] = unpack(rgb); /* MISTAKE */
  }
global: 256
local: 64
args:
  - { buffer: uchar, count: 256, data: { random: { min: 0, max: 15, seed: 788 } } }
  - { buffer: uint, count: 16, data: { random: { min: 0, max: 16777215, seed: 691 } } }
  - { buffer: uchar4, count: 210 }
  - { type: int, value: 210 }
