// Each reads left of the image's first pixel, where the addressing mode decides the colour, and then its second pixel.

kernel void sample(read_only image2d_t image, global uint4 *out, sampler_t sampler)
{
    out[0] = read_imageui(image, sampler, (int2)(-1, 0));
    out[1] = read_imageui(image, sampler, (int2)(1, 0));
}

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void sample_at_edge(read_only image2d_t image, global uint4 *out)
{
    out[0] = read_imageui(image, edge, (int2)(-1, 0));
    out[1] = read_imageui(image, edge, (int2)(1, 0));
}
