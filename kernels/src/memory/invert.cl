// Byte-wise kernels. Each stores the complement of what it loads, so that no copy can stand in for it.

kernel void invert(global const uchar *source, uint from, global uchar *target, uint to, uint size)
{
    uint i = get_global_id(0);
    if (i < size)
        target[to + i] = ~source[from + i];
}

kernel void invert_constant(constant uchar *source, uint from, global uchar *target, uint to, uint size)
{
    uint i = get_global_id(0);
    if (i < size)
        target[to + i] = ~source[from + i];
}

kernel void invert_in_place(global uchar *bytes, uint from, uint size)
{
    uint i = get_global_id(0);
    if (i < size)
        bytes[from + i] = ~bytes[from + i];
}
