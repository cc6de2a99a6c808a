# Sharpens an image with a five-point filter.
version: 1
source: |
  constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

  float4 pixel(read_only image2d_t picture, int x, int y)
  {
      return read_imagef(picture, edge, (int2)(x, y));
  }

  kernel void sharpen(read_only image2d_t picture, global float4 *out)
  {
      int x = get_global_id(0), y = get_global_id(1);
      float4 around = pixel(picture, x - 1, y) + pixel(picture, x + 1, y)
                    + pixel(picture, x, y - 1) + pixel(picture, x, y + 1);
      out[y * get_image_width(picture) + x] = 5.0f * pixel(picture, x, y) - around;
  }
global: [16, 16]
local: [8, 8]
args:
  - { image: { type: 2d, order: RGBA, channel: UNORM_INT8, size: [16, 16] }, data: { random: { min: 0, max: 255, seed: 553 } } }
  - { buffer: float4, count: 256, tolerance: { absolute: 1.0e-4 } }
