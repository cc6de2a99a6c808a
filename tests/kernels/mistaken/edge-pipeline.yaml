# The gradient pass skips the border of its global output, and the threshold pass reads that border.
version: 1
source: |
  kernel void gradient(global const uchar *in, global int *strength, int w, int h)
  {
      int x = get_global_id(0), y = get_global_id(1);
      int at = y * w + x;
      if (x == 0 || y == 0 || x == w - 1 || y == h - 1) {
          return;
      }
      int dx = in[at + 1] - in[at - 1];
      int dy = in[at + w] - in[at - w];
      strength[at] = dx * dx + dy * dy;
  }

  kernel void threshold(global const int *strength, global uchar *edges, int limit)
  {
      int i = get_global_id(0);
      int s = strength[i]; /* MISTAKE */
      edges[i] = s > limit ? 255 : 0;
  }
objects:
  picture: { buffer: uchar, count: 384, data: { random: { min: 0, max: 255, seed: 224 } } }
  strength: { buffer: int, count: 384 }
  edges: { buffer: uchar, count: 384 }
steps:
  - { kernel: gradient, global: [24, 16], local: [8, 8], args: [picture, strength, { type: int, value: 24 }, { type: int, value: 16 }] }
  - { kernel: threshold, global: 384, local: 64, args: [strength, edges, { type: int, value: 10000 }] }
