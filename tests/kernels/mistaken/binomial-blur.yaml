# The tap offset runs from -2 to 2 and indexes the constant weights as it is, which reads before their start.
version: 1
source: |
  constant int weights[5] = { 1, 4, 6, 4, 1 };

  kernel void blur_rows(global const uchar *in, global uchar *out, int width)
  {
      int x = get_global_id(0);
      int y = get_global_id(1);
      int sum = 8;
      for (int k = -2; k <= 2; k++) {
          int column = clamp(x + k, 0, width - 1);
          int pixel = in[y * width + column];
          sum += weights[k] * pixel; /* MISTAKE */
      }
      out[y * width + x] = convert_uchar_sat(sum / 16);
  }
global: [32, 16]
local: [8, 8]
args:
  - { buffer: uchar, count: 512, data: { random: { min: 0, max: 255, seed: 811 } } }
  - { buffer: uchar, count: 512 }
  - { type: int, value: 32 }
