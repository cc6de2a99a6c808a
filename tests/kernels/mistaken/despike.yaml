# The bounds of clamp are the two neighbours in their given order, so the lower exceeds the upper wherever the signal falls.
version: 1
source: |
  kernel void despike(global const float *in, global float *out, int n)
  {
      int i = get_global_id(0);
      float here = in[i];
      if (i == 0 || i == n - 1) {
          out[i] = here;
          return;
      }
      float before = in[i - 1];
      float after = in[i + 1];
      out[i] = clamp(here, before, after); /* MISTAKE */
  }
global: 256
local: 64
args:
  - { buffer: float, count: 256, data: { random: { min: -10, max: 10, seed: 943 } } }
  - { buffer: float, count: 256 }
  - { type: int, value: 256 }
