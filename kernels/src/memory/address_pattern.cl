// Writes and verifies contents that depend on their address, in blocks of 16 bytes.
//
// A launch covers `span.z` whole blocks from the block `span.y:span.x`, then `span.w` bytes of the
// next. Each work-item takes `run` blocks in a row, then strides over the other items' runs.
// No 64-bit type appears, since an embedded device may have none.

uint mix_bits(uint x)
{
    x = (x ^ (x >> 15)) * 0x9e3779b1u;
    return x ^ (x >> 13);
}

size_t first_block(uint4 span)
{
    return (size_t)span.y << 16 << 16 | span.x;
}

uint4 little_endian(uint4 words)
{
#ifdef __ENDIAN_LITTLE__
    return words;
#else
    return as_uint4(as_uchar16(words).s32107654ba98fedc);
#endif
}

uint4 pattern(uint key, size_t block)
{
    uint x = mix_bits((uint)block + mix_bits(key));
    uint y = mix_bits(x ^ 0x5bd1e995u) + (uint)(block >> 16 >> 16);
    return little_endian((uint4)(x, y, x * 0x01010193u ^ key, ~(x + y)));
}

uchar byte_of(uint4 block, uint at)
{
    uint4 words = little_endian(block);
    uint word = at < 4 ? words.x : at < 8 ? words.y : at < 12 ? words.z : words.w;
    return word >> at % 4 * 8;
}

#define FOR_OWN_BLOCKS(i) \
    for (uint start = get_global_id(0) * run; start < span.z; start += get_global_size(0) * run) \
        for (uint i = start, end = min(start + run, span.z); i < end; i++)

kernel void write_pattern(global uint4 *buffer, uint4 span, uint run, uint key)
{
    size_t first = first_block(span);
    FOR_OWN_BLOCKS(i)
        buffer[first + i] = pattern(key, first + i);
    if (get_global_id(0) == 0)
        for (uint at = 0; at < span.w; at++)
            ((global uchar *)(buffer + first + span.z))[at] = byte_of(pattern(key, first + span.z), at);
}

// Each work-item reports the bytes that it looked at, the blocks that were wrong, and the first of those.
// With `filled`, every word must be the key itself.
#define VERIFY(name, space) \
    kernel void name(space uint4 *buffer, uint4 span, uint run, uint key, uint filled, global uint4 *reports) \
    { \
        size_t first = first_block(span); \
        uint seen = 0, wrong = 0, earliest = UINT_MAX; \
        FOR_OWN_BLOCKS(i) { \
            uint4 difference = buffer[first + i] ^ (filled ? little_endian((uint4)(key)) : pattern(key, first + i)); \
            if (difference.x | difference.y | difference.z | difference.w) { \
                wrong++; \
                earliest = min(earliest, i); \
            } \
            seen += 16; \
        } \
        if (get_global_id(0) == 0) { \
            uint4 last = filled ? little_endian((uint4)(key)) : pattern(key, first + span.z); \
            uint difference = 0; \
            for (uint at = 0; at < span.w; at++, seen++) \
                difference |= ((space uchar *)(buffer + first + span.z))[at] ^ byte_of(last, at); \
            if (difference) { \
                wrong++; \
                earliest = min(earliest, span.z); \
            } \
        } \
        reports[get_global_id(0)] = (uint4)(seen, wrong, earliest, key); \
    }

VERIFY(verify_global, global const)
VERIFY(verify_constant, constant)
