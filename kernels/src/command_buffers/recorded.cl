#define EACH_AXIS(function) (uint3)((uint)function(0), (uint)function(1), (uint)function(2))

// Reports how it was launched. It stays within `out` whatever its sizes are, so a wrong launch harms nothing.
kernel void report(global uint *out, uint salt, global const uint *input, uint4 vector, uchar small,
                   local volatile uint *first, local volatile uint *second, uint room)
{
    atomic_inc(out);
    atomic_add(out + 1, (uint)(get_global_id(0) + 100 * get_global_id(1) + 10000 * get_global_id(2)));
    if (any(EACH_AXIS(get_group_id) != 0 || EACH_AXIS(get_local_id) != 0))
        return;
    out[2] = get_work_dim();
    vstore3(EACH_AXIS(get_global_offset), 0, out + 3);
    vstore3(EACH_AXIS(get_global_size), 0, out + 6);
    vstore3(EACH_AXIS(get_local_size), 0, out + 9);
    out[12] = salt;
    out[13] = input ? input[0] : 0;
    vstore4(vector, 0, out + 14);
    out[18] = small;

    // Local arrays that are smaller than `room` words overlap.
    for (uint i = 0; i < room; i++)
        first[i] = 1;
    for (uint i = 0; i < room; i++)
        second[i] = 1000;
    uint sum = 0;
    for (uint i = 0; i < room; i++)
        sum += first[i] + second[i];
    out[19] = sum;
}

// One work-item takes its time, and only then stores the complement of each byte. `zero` is 0.
kernel void late(global const uchar *from, global uchar *to, uint size, uint steps, uint zero)
{
    uint x = from[0];
    for (uint step = 0; step < steps; step++)
        x = (x ^ (x >> 15)) * 0x2c1b3c6du + 1;
    for (uint i = 0; i < size; i++)
        to[i] = ~from[i] ^ (x & zero);
}

// Loads a word through a pointer that no argument gives.
kernel void follow(global const void *link, global uint *out)
{
    out[0] = *(global const uint *)*(global const size_t *)link;
}
