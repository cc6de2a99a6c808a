// Each work-item records each part's value as two words, at the place that its global id gives it.
// `range` has the offset and global size as the host knows them. The last visit counts ids outside them.
#define PART(slot, expression) { \
    EVALUATE(expression); \
    out[2 * (slot * items + index)] = (uint)value; \
    out[2 * (slot * items + index) + 1] = (uint)(value >> 16 >> 16); \
}

// With LOOP_END, a loop evaluates the expression for each dimension `d`, and the work-item keeps one value.
#ifdef LOOP_END
#define EVALUATE(expression) \
    size_t values[3]; \
    for (uint d = 0; d < LOOP_END; d++) \
        values[d] = expression; \
    size_t value = values[index % 3]
#else
#define EVALUATE(expression) size_t value = expression
#endif

kernel void ids(global const uint *range, global const uint *dimensions, global uint *visits, global uint *out)
{
    size_t x = get_global_id(0) - WIDE(range, 0);
    size_t y = get_global_id(1) - WIDE(range, 1);
    size_t z = get_global_id(2) - WIDE(range, 2);
    size_t width = WIDE(range, 3), height = WIDE(range, 4), depth = WIDE(range, 5);
    size_t items = width * height * depth;
    size_t index = x < width && y < height && z < depth ? (z * height + y) * width + x : items;
    atomic_inc(visits + index);
    if (index < items) {
        PARTS
    }
}
