// Each part is a condition that holds for `p`, a generic pointer to the four words FIRST, FIRST + 1 and so on, which
// lie in `in_global`, `in_local` or `in_private` as `space` says. A condition is tried with each space known
// to the compiler, and then with a space that differs from one work-item to the next.
enum { GLOBAL, LOCAL, PRIVATE };
#define FIRST (1000 * (space + 1) + 4 * id)
#define NAMED(at) (space == GLOBAL ? in_global[at] : space == LOCAL ? in_local[at] : in_private[at])

#define TRY(slot, way, chosen, condition) { \
    const uint space = chosen; \
    uint *p = space == GLOBAL ? (uint *)in_global : space == LOCAL ? (uint *)in_local : (uint *)in_private; \
    for (uint at = 0; at < 4; at++) { \
        in_global[at] = 1000 + 4 * id + at; in_local[at] = 2000 + 4 * id + at; in_private[at] = 3000 + 4 * id + at; \
    } \
    holds[(4 * slot + way) * get_global_size(0) + id] = (condition) ? 1 : 0; \
}
#define PART(slot, condition) \
    TRY(slot, 0, GLOBAL, condition) TRY(slot, 1, LOCAL, condition) TRY(slot, 2, PRIVATE, condition) \
    TRY(slot, 3, spaces[id], condition)

typedef struct { uint head, rest[3]; } Words;
typedef struct { uchar tag; uint *pointer; } Holder;

__attribute__((noinline)) uint *advanced(uint *pointer, uint count) { return pointer + count; }
__attribute__((noinline)) void advance(uint **pointer) { ++*pointer; }
__attribute__((noinline)) uint through(Holder holder) { return holder.pointer[holder.tag]; }
__attribute__((noinline)) uint space_of(const uint *pointer, global uint *one, local uint *other)
{
    return to_global(pointer) == one ? GLOBAL : to_local(pointer) == other ? LOCAL : PRIVATE;
}

kernel void generic_pointers(global const uint *spaces, global uint *cells, local uint *scratch, global uint *holds,
                             global uint *no_global)
{
    uint id = get_global_id(0), in_private[4], *kept;
    global uint *in_global = cells + 4 * id;
    local uint *in_local = scratch + 4 * get_local_id(0);
    // `no_global` is a null pointer too, but the compiler knows neither.
    local uint *no_local = no_global ? in_local : NULL;
    private uint *no_private = no_global ? in_private : NULL;
    Holder holder;
    Words words;
    PARTS
}
