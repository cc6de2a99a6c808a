// A child kernel counts its four work-items in `out[0]`. `out[1]` counts the enqueues that failed.
kernel void parent(global uint *out)
{
    if (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ atomic_inc(out); }) != CLK_SUCCESS)
        atomic_inc(out + 1);
}
