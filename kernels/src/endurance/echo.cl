// Each kernel stores what it was launched with in `to`.

#define BLOCK_WORDS 32

typedef struct {
    uint words[BLOCK_WORDS];
} Block;

__kernel void echo(__global uint *to, Block block, __global const uint *in_global, __constant uint *in_constant)
{
    for (int i = 0; i < BLOCK_WORDS; i++)
        to[i] = block.words[i];
    to[BLOCK_WORDS] = in_global[0];
    to[BLOCK_WORDS + 1] = in_constant[0];
}

// The last work-item stores its id, and the sizes, in each dimension.
__kernel void shape(__global uint *to)
{
    for (uint d = 0; d < 3; d++)
        if (get_group_id(d) + 1 != get_num_groups(d) || get_local_id(d) + 1 != get_local_size(d))
            return;
    for (uint d = 0; d < 3; d++) {
        to[d] = get_global_id(d);
        to[3 + d] = get_global_size(d);
        to[6 + d] = get_local_size(d);
    }
}
