// A pattern is its kind, a word that varies it, and a mask that inverts it or not.
enum { NOTHING, CONSTANT, WALKING_BIT, OWN_ADDRESS, MODULO_20, RANDOM, BEFORE_MOVE, AFTER_MOVE };

uint4 block_of(uint4 form, uint buffer, uint block, uint blocks)
{
    uint4 words = 4 * block + (uint4)(0, 1, 2, 3), value = form.y;
    uint in_half = block < blocks / 2 ? block : block - blocks / 2;
    if (form.x == WALKING_BIT) value = (uint4)(1) << (words + form.y);
    else if (form.x == OWN_ADDRESS) value = (uint4)(block, buffer, ~block, ~buffer);
    else if (form.x == MODULO_20) value = select(~value, value, words % 20 == form.y % 20);
    else if (form.x == RANDOM) value = pattern(form.y + buffer, block);
    else if (form.x >= BEFORE_MOVE) value = pattern(form.y + buffer, in_half);
    return value ^ form.z ^ (form.x == BEFORE_MOVE && block != in_half ? ~0u : 0u);
}

// A work-group takes `run` blocks of 16 bytes for each of its work-items. Either pattern may be NOTHING.
kernel void sweep(global uint4 *memory, global uint *log, uint4 old, uint4 next, uint buffer, uint run, uint is_downward)
{
    uint items = get_local_size(0), blocks = get_global_size(0) * run, errors = 0;
    for (uint step = 0; step < run; step++) {
        // A processor wants long runs, and a GPU neighbours side by side.
        uint block = IS_CPU ? get_global_id(0) * run + step : (get_group_id(0) * run + step) * items + get_local_id(0);
        if (is_downward) block = blocks - 1 - block;
        if (old.x != NOTHING) {
            uint4 actual = memory[block], expected = block_of(old, buffer, block, blocks), wrong = actual ^ expected;
            if ((wrong.x | wrong.y | wrong.z | wrong.w) != 0 && errors++ == 0)
                log_error(log, (uint4)(buffer, block, old.x, old.z), expected, actual);
        }
        if (next.x != NOTHING) memory[block] = block_of(next, buffer, block, blocks);
    }
    log_end(log, errors);
}
