// Stores the first channel of the element one step to the right of an image's first row.
__kernel void sample(__global uint *to, uint row, __read_only image2d_t image, sampler_t sampler)
{
    to[row] = read_imageui(image, sampler, (int2)(get_image_width(image), 0)).x;
}
