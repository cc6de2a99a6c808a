kernel void invert_constant(global uchar *to, constant uchar *from)
{
    to[get_global_id(0)] = ~from[get_global_id(0)];
}

// Stores a pointer's value, low word first, and never follows it. The last two parameters take no address.
kernel void tell_address(global uint *words, global const uchar *pointer, uint number, local uint *scratch)
{
    words[0] = (size_t)pointer;
    words[1] = (size_t)pointer >> 16 >> 16;
}

kernel void count(global uint *counters)
{
    atomic_add(counters + get_global_id(0) % 4, 3);
}
