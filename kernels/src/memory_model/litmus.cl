// Many instances of a litmus test, each with its own words x and y.
//
// The work-items of a pool are in one scope, and those of a lane share its instances. Each takes the lane's next ticket, which
// names an instance and a role in it, and waits a little for the other roles to be taken. So whichever work-items really run
// side by side meet, however the device schedules them, and one that stays alone plays every role itself.
//
// The host defines SPACE, WORDS, IS_LOCAL, ATOMIC, POOL and LANE, and the relaxed operations PEEK, POKE and TAKE.

// No wait is longer than so many looks, since nothing promises that another work-item runs meanwhile.
#define MAX_PATIENCE 1024
#define MIN_PATIENCE 16

// A pool has `count` instances, a power of two. Odd strides scatter neighbours over the lines of a cache.
#define X_OF(instance) ((instance) * 17 & (count - 1))
#define Y_OF(instance) (count + ((instance) * 419 & (count - 1)))
#define MET 256
#define DIGIT(value, place) (min((uint)(value), 3u) << 2 * (place))

kernel void litmus(global uint *all_words, local uint *local_words, global uint *all_tickets, global uint *noise,
                   global uint *all_registers, uint part, uint roles, uint pools, uint lanes, uint count,
                   uint testing_groups, uint is_plain, uint seed)
{
    uint pool = POOL, lane = LANE;
    global uint *global_words = all_words + 2 * pool * count;
    bool is_testing = get_group_id(0) < testing_groups;
#if IS_LOCAL
    for (uint at = get_local_id(0); at < 2 * count; at += get_local_size(0)) local_words[at] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    // The other groups keep a few lines of memory busy.
    for (uint turn = 0; !is_testing && turn < 256; turn++) atomic_add(noise + pools * lanes + turn % 4 * 32, turn);

    uint tickets = is_testing ? count / lanes * roles : 0, patience = MAX_PATIENCE;
    for (uint turn = 0; turn < tickets; turn++) {
        global ATOMIC *counter = (global ATOMIC *)all_tickets + pool * lanes + lane;
        uint ticket = TAKE(counter), role = ticket % roles, instance = ticket / roles * lanes + lane, looks = 0;
        if (ticket >= tickets) break;
        SPACE ATOMIC *x = (SPACE ATOMIC *)WORDS + X_OF(instance), *y = (SPACE ATOMIC *)WORDS + Y_OF(instance);
        uint random = (ticket + lane * 77 + seed) * 0x9e3779b1u, r0 = 0, r1 = 0, r2 = 0, r3 = 0, expected = 0;

        // A word that is in the cache can be read while it is stale.
        if (random >> 31) { PEEK(y); if (!is_plain) PEEK(x); }
        while (looks < patience && PEEK(counter) < ticket - role + roles) looks++;
        bool has_met = looks < patience;
        if (role + 1 < roles) patience = has_met ? MAX_PATIENCE : max(patience / 2, (uint)MIN_PATIENCE);
        // The last to come would always be first. A store to a contended line holds up those behind it.
        for (uint delay = role + 1 < roles ? 0 : (random >> 16 & 255) >> (random >> 24 & 7); delay > 0; delay--) PEEK(counter);
        if (random >> 30 & 1) POKE((global ATOMIC *)noise + pool * lanes + lane);

        switch (part) {
            PARTS
        }
        uint registers = DIGIT(r0, 0) | DIGIT(r1, 1) | DIGIT(r2, 2) | DIGIT(r3, 3);
        all_registers[(pool * count + instance) * 4 + role] = registers | (has_met ? MET : 0);
    }
#if IS_LOCAL
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint at = get_local_id(0); is_testing && at < 2 * count; at += get_local_size(0)) global_words[at] = local_words[at];
#endif
}

// A work-item for each instance. An outcome is a number in base 4: the registers, then x and y.
// Behind the outcomes, it counts the instances in which the last role was taken while another work-item waited.
kernel void tally(global const uint *all_words, global const uint *all_tickets, global const uint *all_registers,
                  global uint *outcomes, uint roles, uint lanes, uint count)
{
    uint pool = get_global_id(0) / count, instance = get_global_id(0) % count;
    global const uint *words = all_words + 2 * pool * count;
    uint outcome = DIGIT(words[X_OF(instance)], 4) | DIGIT(words[Y_OF(instance)], 5);
    for (uint role = 0; role < roles; role++) outcome |= all_registers[get_global_id(0) * 4 + role] & 255;
    // A lane for a sub-group that does not exist has had no work-item.
    if (all_tickets[pool * lanes + instance % lanes] < (instance / lanes + 1) * roles) return;
    atomic_inc(outcomes + outcome);
    if (all_registers[get_global_id(0) * 4 + roles - 2] & MET) atomic_inc(outcomes + (1 << 12));
}
