// One structure that fills the parameter space beside the output pointer.
// Build with -D WORDS=n, the structure's length.

typedef struct {
    uint word[WORDS];
} Block;

// Copies 256 evenly spread words, the first and the last among them: every word of a block of up to
// 1 KiB. The indices are constants because a variable one makes compilers copy the whole block.
#define COPY_1(i) out[i] = block.word[(i) * (WORDS - 1) / 255];
#define COPY_4(i) COPY_1(i) COPY_1(i + 1) COPY_1(i + 2) COPY_1(i + 3)
#define COPY_16(i) COPY_4(i) COPY_4(i + 4) COPY_4(i + 8) COPY_4(i + 12)
#define COPY_64(i) COPY_16(i) COPY_16(i + 16) COPY_16(i + 32) COPY_16(i + 48)

__kernel void parameter_block(__global uint *out, Block block)
{
    COPY_64(0) COPY_64(64) COPY_64(128) COPY_64(192)
}
