// Each work-group adds up its share of `from` in a tree, and stores one partial sum.
kernel void partial_sums(global const int *from, global int *to, local int *tree)
{
    size_t me = get_local_id(0);
    tree[me] = from[get_global_id(0)];
    for (size_t gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < gap)
            tree[me] += tree[me + gap];
    }
    if (me == 0)
        to[get_group_id(0)] = tree[0];
}

// The same sum in one work-item, which is slow but plainly right.
kernel void plain_sum(global const int *from, global int *to, uint count)
{
    int sum = 0;
    for (uint at = 0; at < count; at++)
        sum += from[at];
    *to = sum;
}
