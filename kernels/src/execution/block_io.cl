// Each part has every whole sub-group move one block of T. A work-item has MOST values of its own in `in`, and
// as many in its part's stretch of `out`. A sub-group's block starts at the values of its first work-item,
// or in an image at the row of its part and work-group and the column of that work-item.
#define MOST 16
#define PART(slot, statement) { uint part = slot; global T *out = all_out + slot * (items + 1) * MOST; statement }
#define OWN(type, values) (*(global type *)((values) + index * MOST))

// Reads of global memory need be aligned only to a word, and everything else to 16 bytes.
#define WORD (sizeof(T) < 4 ? 4 / sizeof(T) : 1)
#define READ_GLOBAL(type, function) if (is_whole) OWN(type, out) = function(in + start + block + WORD);
#define WRITE_GLOBAL(type, function) if (is_whole) function(out + start + block + 16 / sizeof(T), OWN(type, in));

#define COPY(to, from) \
    barrier(CLK_LOCAL_MEM_FENCE); \
    for (uint at = me * MOST; at < (me + 1) * MOST; at++) (to)[at] = (from)[at]; \
    barrier(CLK_LOCAL_MEM_FENCE);
#define READ_LOCAL(type, function) COPY(tile, in + start) if (is_whole) OWN(type, out) = function(tile + block);
#define WRITE_LOCAL(type, function) \
    COPY(tile, out + start) if (is_whole) function(tile + block, OWN(type, in)); COPY(out + start, tile)

#define PLACE(stretch) (int2)((WORD + first) * sizeof(T), ((stretch) * get_num_groups(0) + get_group_id(0)) * MOST)
#define FITS_IMAGE (is_whole && widest * sizeof(T) % 4 == 0)
#define READ_IMAGE(type, function) if (FITS_IMAGE) OWN(type, out) = function(source, PLACE(0));
#define WRITE_IMAGE(type, function) if (FITS_IMAGE) function(target, PLACE(part), OWN(type, in));

kernel void block_io(global T *in, global T *all_out, global uint8 *places, local uint4 *scratch
#ifdef IMAGES
                     , read_only image2d_t source, write_only image2d_t target
#endif
)
{
    uint items = get_global_size(0), index = get_global_id(0), me = get_local_id(0), widest = get_max_sub_group_size();
    uint first = get_sub_group_id() * widest, start = (index - me) * MOST, block = first * MOST;
    bool is_whole = get_sub_group_size() == widest;
    local T *tile = (local T *)scratch;
    places[index] = SUB_GROUP_PLACE;
    PARTS
}
