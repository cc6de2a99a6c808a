// The log starts with its counts: wrong values, entries that were asked for, and work-groups that ended.
// Each entry then has three vectors: where it was, what was expected, and what was there.
#define MAX_ENTRIES 8

void log_error(volatile global uint *log, uint4 place, uint4 expected, uint4 actual)
{
    uint entry = atomic_inc(log + 1);
    if (entry >= MAX_ENTRIES) return;
    global uint4 *own = (global uint4 *)log + 1 + 3 * entry;
    own[0] = place;
    own[1] = expected;
    own[2] = actual;
}

void log_end(volatile global uint *log, uint errors)
{
    // The count stops well before it could wrap around to 0.
    if (errors > 0 && atomic_or(log, 0) < 0x40000000) atomic_add(log, errors);
    if (get_local_id(0) == 0) atomic_inc(log + 2);
}

