// Each kernel stores what it was launched with in `to`.

__kernel void echo(__global uint *to, uint16 block, __global const uint *in_global, __constant uint *in_constant)
{
    *(__global uint16 *)to = block;
    to[16] = in_global[0];
    to[17] = in_constant[0];
}

#define IS_LAST(d) (get_group_id(d) + 1 == get_num_groups(d) && get_local_id(d) + 1 == get_local_size(d))
#define STORE(d) (to[d] = get_global_id(d), to[3 + d] = get_global_size(d), to[6 + d] = get_local_size(d))

// The last work-item stores its id, and the sizes, in each dimension.
__kernel void shape(__global uint *to)
{
    if (IS_LAST(0) && IS_LAST(1) && IS_LAST(2)) {
        STORE(0);
        STORE(1);
        STORE(2);
    }
}
