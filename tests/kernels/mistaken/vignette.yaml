# The edges of smoothstep are swapped to turn the ramp round, and its result is undefined when the first is not below the second.
version: 1
source: |
  float falloff(float2 at, float inner, float outer)
  {
      float radius = length(at - (float2)(0.5f, 0.5f));
      return smoothstep(outer, inner, radius); /* MISTAKE */
  }

  kernel void vignette(global const float *in, global float *out, float inner, float outer)
  {
      int x = get_global_id(0), y = get_global_id(1);
      int w = get_global_size(0), h = get_global_size(1);
      float2 at = (float2)((x + 0.5f) / w, (y + 0.5f) / h);
      out[y * w + x] = in[y * w + x] * falloff(at, inner, outer);
  }
global: [32, 16]
local: [8, 8]
args:
  - { buffer: float, count: 512, data: { random: { min: 0, max: 1, seed: 950 } } }
  - { buffer: float, count: 512, tolerance: { absolute: 1.0e-4 } }
  - { type: float, value: 0.25 }
  - { type: float, value: 0.625 }
