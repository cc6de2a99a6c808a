// The generator defines FIRST before this text, and last() after it.

uint last(void);

__constant uint numbers[] = { FIRST,
MIDDLE_NUMBERS};

__kernel void table(__global uint *to)
{
    size_t i = get_global_id(0);
    to[i] = i < sizeof numbers / sizeof numbers[0] ? numbers[i] : last();
}

