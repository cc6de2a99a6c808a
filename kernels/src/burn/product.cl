// A square of SIDE by SIDE work-items multiplies two matrices of the type T, and each makes 8 by 8 of the results.
// The host also defines MULTIPLY_ADD, BITS of a value as a uint2, and the number of TERMS in each sum.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE(type, width) type##width
#define VECTOR(type, width) PASTE(type, width)
#define T4 VECTOR(T, 4)
#define T8 VECTOR(T, 8)

// For each term, the operands hold a column of the first matrix and then a row of the second.
#define PER_TERM (4 * SIDE)
#define ITEMS (SIDE * SIDE)
// DEPTH terms are in local memory at a time, and each work-item brings LOADS vectors of them.
#define LOADS 4
#define DEPTH (SIDE * LOADS / 4)

#define EACH_ROW(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)
#define DECLARE(row) T8 sum##row = 0;
#define ADD(row) sum##row = MULTIPLY_ADD((T8)(left.s##row), right, sum##row);
#define COMPARE(row) errors += compare(log, answers, (item * 8 + row) * 8, sum##row, errors == 0);

uint compare(global uint *log, global const T *answers, uint first, T8 sums, bool is_logged)
{
    if (!any(sums != vload8(0, answers + first))) return 0;
    T own[8];
    uint errors = 0;
    vstore8(sums, 0, own);
    for (uint at = 0; at < 8; at++)
        if (own[at] != answers[first + at] && errors++ == 0 && is_logged)
            log_error(log, (uint4)((uint)get_group_id(0), first + at, 0, 0), (uint4)(BITS(answers[first + at]), 0, 0),
                      (uint4)(BITS(own[at]), 0, 0));
    return errors;
}

// The operands come in many copies. Of each eight work-groups, `streams` read a copy that no cache holds.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
void multiply(global const T4 *operands, global const T *answers, global uint *log, uint copies, uint streams)
{
    local T4 terms[DEPTH * PER_TERM];
    uint item = get_local_id(0), group = get_group_id(0), errors = 0;
    uint copy = group % 8 < streams ? (group / 8 * streams + group % 8) % copies : 0;
    global const T4 *own = operands + copy * (TERMS * PER_TERM) + item;
    T4 next[LOADS];
    #pragma unroll
    for (uint at = 0; at < LOADS; at++) next[at] = own[at * ITEMS];
    EACH_ROW(DECLARE)
    #pragma unroll 1
    for (uint done = 0; done < TERMS; done += DEPTH) {
        // The next terms are on their way while these are used. The barrier keeps a compiler from asking for them later.
        #pragma unroll
        for (uint at = 0; at < LOADS; at++) {
            terms[at * ITEMS + item] = next[at];
            next[at] = own[(done + DEPTH) % TERMS * PER_TERM + at * ITEMS];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (uint term = 0; term < DEPTH; term++) {
            local const T4 *column = terms + term * PER_TERM + item / SIDE, *row = terms + term * PER_TERM + 2 * SIDE + item % SIDE;
            T8 left = (T8)(column[0], column[SIDE]), right = (T8)(row[0], row[SIDE]);
            EACH_ROW(ADD)
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    EACH_ROW(COMPARE)
    log_end(log, errors);
}
