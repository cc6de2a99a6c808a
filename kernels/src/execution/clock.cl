// Each work-item samples one clock four times, with work in between: by WHOLE, by HALVES twice, and by WHOLE again.
#define WORK for (uint round = 0; round < rounds; round++) *own = *own * 3 + 1;
#define JOINED(halves) upsample((halves).hi, (halves).lo)

kernel void sample(global ulong *samples, volatile global uint *state, uint rounds)
{
    volatile global uint *own = state + get_global_id(0);
    ulong first = WHOLE();
    WORK
    uint2 second = HALVES();
    WORK
    uint2 third = HALVES();
    WORK
    ulong fourth = WHOLE();
    vstore4((ulong4)(first, JOINED(second), JOINED(third), fourth), get_global_id(0), samples);
}
