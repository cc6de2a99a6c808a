// Kernels that use what a device advertises. Sizes arrive as arguments, so one build serves them all.

// Fills all of `scratch`, then has each word read back by another work-item than the one that wrote it.
__kernel void local_memory(__global const uint *in, __global uint *out, __local uint *scratch, uint words)
{
    uint first = get_local_id(0), step = get_local_size(0);
    for (uint i = first; i < words; i += step)
        scratch[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = first; i < words; i += step)
        out[i] = scratch[words - 1 - i];
}

__kernel void gather_constant(__constant uint *table, __global const uint *index, __global uint *out)
{
    size_t i = get_global_id(0);
    out[i] = table[index[i]];
}

// Each work-item records its place in its group, the group's number along x, and the group's size.
__kernel void work_items(__global uint *out)
{
    size_t i = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    out[3 * i] = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    out[3 * i + 1] = get_group_id(0);
    out[3 * i + 2] = get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// The low bits of a buffer's address, and its first word.
__kernel void locate(__global const uint *buffer, __global uint *out)
{
    out[0] = (uint)(size_t)buffer;
    out[1] = buffer[0];
}

// The widths of an address, and the byte of the word 1 that lies first in memory.
__kernel void data_model(__global uint *out)
{
    union {
        uint word;
        uchar bytes[4];
    } one;
    one.word = 1;
    out[0] = 8 * sizeof(__global void *);
    out[1] = 8 * sizeof(size_t);
    out[2] = one.bytes[0];
}

__kernel void multiply(__global const float *pairs, __global float *out)
{
    size_t i = get_global_id(0);
    out[i] = pairs[2 * i] * pairs[2 * i + 1];
}
