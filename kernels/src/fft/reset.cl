/* Between timed runs: notes whether the last run's output is the verified one, and puts back what
 * the buffer held before it. */
__kernel void fft_reset(__global uint *output, __global const uint *verified, __global const uint *start,
                        volatile __global uint *differs, ulong words)
{
    const size_t word = get_global_id(0);
    if (word < words) {
        if (output[word] != verified[word])
            *differs = 1;
        output[word] = start[word];
    }
}
