// One pass of a separable blur with the weights 1/4, 1/2 and 1/4. The sampler decides what lies past an edge.
kernel void blur(read_only image2d_t from, sampler_t sampler, write_only image2d_t to, int2 direction)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sides = read_imagef(from, sampler, at - direction) + read_imagef(from, sampler, at + direction);
    write_imagef(to, at, 0.25f * sides + 0.5f * read_imagef(from, sampler, at));
}
