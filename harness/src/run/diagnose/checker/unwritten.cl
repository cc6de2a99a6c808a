// Fills local memory with the byte CLPROOF_POISON. Oclgrind runs a group's first work-item first, so this needs no barrier.
#define CLPROOF_FILL(pointer, size) \
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) \
        for (size_t clproof_at = 0; clproof_at < (size); clproof_at++) ((local uchar *)(pointer))[clproof_at] = CLPROOF_POISON

// Clang's pattern for private variables is 0xaa, but 0xff in floating-point types.
bool clproof_is_poison(const uchar *bytes, size_t size) {
    // A vector of three has padding.
    for (size_t at = 0; at < (size > 8 ? size / 4 * 3 : size); at++)
        if (bytes[at] != bytes[0]) return false;
    return bytes[0] == 0xaa || (bytes[0] == 0xff && size > 1);
}

#define CLPROOF_READ(is_private, ...) ({ \
    __auto_type clproof_value = (__VA_ARGS__); \
    if (clproof_is_poison((const uchar *)&clproof_value, sizeof clproof_value)) CLPROOF_REPORT(8 + is_private); \
    clproof_value; })

// The sanitiser checks only scalars. Half of 1 is 0 only in integers.
#define CLPROOF_DIVISOR(...) ({ \
    __auto_type clproof_by = (__VA_ARGS__); \
    __typeof__(clproof_by) clproof_one = 1; \
    if (any((clproof_by == clproof_one - clproof_one) & (clproof_one / (clproof_one + clproof_one) == clproof_one - clproof_one))) CLPROOF_REPORT(1); \
    clproof_by; })
