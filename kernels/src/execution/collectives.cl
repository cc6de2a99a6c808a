// Each part calls one function of the team, which is the sub-group or the work-group, where its guard
// holds. Arguments and results lie in cells of CELL bytes. `picks` has a work-item's own number,
// its work-group's, and whether it is active in calls that not all need make.
#define PART(slot, type, result, guard, call) if (guard) { \
    size_t at = (slot * room + index) * CELL; \
    type x = *(global const type *)(in + at); \
    *(global result *)(out + at) = call; \
}

// The second source of Intel's shuffles: the argument of the work-item as far from the end as this one is from the start.
#define OTHER(type) (*(global const type *)(in + at - index * CELL + (room - 1 - index) * CELL))

#ifndef ATTRIBUTES
#define ATTRIBUTES
#endif

// What a shuffle gives, through memory and a sub-group's barrier.
#define THROUGH(memory, sync) \
    (memory[first + get_sub_group_local_id()] = x, sync, kept = memory[first + own], sync, kept)

ATTRIBUTES
kernel void collectives(global const uchar *in, global const uint4 *picks, global uchar *out, global uint8 *places,
                        global int *scratch, local int *in_local, uint group_room)
{
    size_t room = group_room * get_num_groups(0) * get_num_groups(1) * get_num_groups(2);
    size_t index = GROUP_INDEX * group_room + LOCAL_INDEX;
#ifdef SUB_GROUPS
    uint size = get_sub_group_size(), widest = get_max_sub_group_size();
    places[index] = SUB_GROUP_PLACE;
    uint delta = picks[index].x % (2 * widest);
    global int *in_global = scratch + 2 * GROUP_INDEX * group_room;
    uint first = get_sub_group_id() * widest;
    int kept;
#else
    uint size = GROUP_ITEMS;
    size_t width = get_local_size(0), height = get_local_size(1);
#endif
    uint own = picks[index].x % size, common = picks[index].y % size;
    bool active = picks[index].z;
    PARTS
}
