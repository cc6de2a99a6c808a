// Counts how often each byte occurs.
kernel void count(global const uchar *bytes, global uint *bins) {
    atomic_inc(&bins[bytes[get_global_id(0)]]);
}
