//! Commands that move the wrong bytes, or accept the wrong arguments.

use std::sync::atomic::{AtomicUsize, Ordering};

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host;
use crate::commands::{Command, invert, pretend, tamper, triple};
use crate::kernels;
use crate::maps::Traffic;
use crate::objects::{flags, has, size};
use crate::rules::{Table, one_in};

pub fn add(t: &mut Table) {
    linear(t);
    fills(t);
    rectangles(t);
    maps(t);
    others(t);
}

fn linear(t: &mut Table) {
    t.add("read_drops_last_odd_byte").edit(|c: &Read| c.size > 1 && c.size % 2 == 1, |c| c.size -= 1);
    t.add("read_overruns_host_memory").edit(
        |c: &Read| c.size % 4 == 3 && c.offset.saturating_add(c.size) < size(c.buffer),
        |c| c.size += 1,
    );
    t.add("write_overruns_by_one").after(
        |c: &Write| c.size % 4 == 3,
        |c| tamper(c.queue, c.buffer, c.offset + c.size..c.offset + c.size + 1, invert),
    );
    t.add("non_blocking_write_aligns_offset")
        .edit(|c: &Write| !c.blocks() && c.offset % 2 == 1, |c| c.offset -= 1);
    t.add("read_past_the_end_accepted").edit(
        |c: &Read| c.size > 1 && c.offset.checked_add(c.size) == Some(size(c.buffer) + 1),
        |c| c.size -= 1,
    );
    t.add("write_bounds_check_overflows")
        .instead(|c: &Write| c.offset.checked_add(c.size).is_none(), pretend);
    t.add("copy_within_a_buffer_goes_backwards")
        .edit(|c: &CopyBuffer| c.from == c.to, |c| std::mem::swap(&mut c.from_offset, &mut c.to_offset));
    t.add("overlapping_copy_accepted").on_error(|_: &CopyBuffer| true, CL_MEM_COPY_OVERLAP, pretend);
    t.add("one_copy_in_a_hundred_lost").instead(one_in(100, |_: &CopyBuffer| true), pretend);
}

fn fills(t: &mut Table) {
    t.add("fill_halves_the_largest_pattern").edit(|c: &Fill| c.pattern_size == 128, |c| c.pattern_size = 64);
    t.add("fill_swaps_a_two_byte_pattern").instead(
        |c: &Fill| c.pattern_size == 2 && !c.pattern.is_null(),
        |c| {
            let swapped = host::load(c.pattern.cast::<u16>()).unwrap_or_default().swap_bytes();
            Fill { pattern: (&raw const swapped).cast(), ..c }.forward()
        },
    );
    t.add("misaligned_fill_accepted").instead(
        |c: &Fill| c.pattern_size.is_power_of_two() && !c.offset.is_multiple_of(c.pattern_size),
        pretend,
    );
}

fn rectangles(t: &mut Table) {
    t.add("rect_read_mistakes_default_pitch").edit(
        |c: &ReadRect| c.row_pitch == 0 && c.slice_pitch == 0 && triple(c.region)[1] > 1,
        |c| c.row_pitch = triple(c.region)[0] + 1,
    );
    t.add("rect_read_ignores_host_origin")
        .edit(|c: &ReadRect| triple(c.host_origin) != [0; 3], |c| c.host_origin = [0; 3].as_ptr());
    t.add("rect_write_ignores_first_slice").instead(
        |c: &WriteRect| triple(c.origin)[2] > 0,
        |c| {
            let [x, y, _] = triple(c.origin);
            let origin = [x, y, 0];
            WriteRect { origin: origin.as_ptr(), ..c }.forward()
        },
    );
    t.add("rect_copy_uses_one_pitch").edit(
        |c: &CopyRect| c.from_row_pitch > 0 && c.from_row_pitch < c.to_row_pitch && triple(c.region)[1] > 1,
        |c| (c.to_row_pitch, c.to_slice_pitch) = (c.from_row_pitch, c.from_slice_pitch),
    );
    t.add("rect_copy_crashes_on_event").instead(|c: &CopyRect| !c.event.is_null(), |_| host::segfault());
    t.add("empty_rect_accepted").instead(|c: &CopyRect| triple(c.region).contains(&0), pretend);
}

fn maps(t: &mut Table) {
    let least = Traffic::LEAST;
    t.add("map_for_writing_discards_contents")
        .stage_maps(|c| c.flags == CL_MAP_WRITE, Traffic { out: |_| 0, ..least });
    t.add("read_write_map_not_written_back")
        .stage_maps(|c| c.flags == CL_MAP_READ | CL_MAP_WRITE, Traffic { back: |_| 0, ..least });
    t.add("invalidating_map_drops_odd_tail").stage_maps(
        |c| c.flags == CL_MAP_WRITE_INVALIDATE_REGION && !c.size.is_multiple_of(4),
        Traffic { back: |c| c.size / 4 * 4, ..least },
    );
    t.add("host_array_goes_stale")
        .cache_host_arrays(|c| c.flags == CL_MAP_READ, Traffic { out: |_| 0, ..least });
    t.add("map_lies_outside_host_array").map_outside_host_arrays(|c| c.offset > 0);
    t.add("empty_map_accepted").edit(|c: &Map| c.size == 0, |c| c.size = 1);
    t.add("unmap_of_foreign_pointer_accepted").on_error(|_: &Unmap| true, CL_INVALID_VALUE, pretend);
}

fn others(t: &mut Table) {
    /// The buffer that the last command filled, if it was a fill.
    static FILLED: AtomicUsize = AtomicUsize::new(0);

    t.add("migration_to_host_loses_contents").after(
        |c: &Migrate| c.flags == CL_MIGRATE_MEM_OBJECT_HOST,
        |c| {
            c.buffers()
                .into_iter()
                .for_each(|buffer| tamper(c.queue, buffer, 0..usize::MAX, |bytes| bytes.fill(0)))
        },
    );
    t.add("kernel_writes_to_one_flag_set_lost").track_arguments().instead(
        |c: &Launch| {
            kernels::buffers(c.kernel)
                .iter()
                .any(|it| has(flags(it.buffer), CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR))
        },
        pretend,
    );
    t.add("rect_write_straight_after_fill_lost")
        .instead(|c: &WriteRect| FILLED.swap(0, Ordering::Relaxed) == c.buffer.addr(), pretend)
        .rule(|c: Fill| {
            FILLED.store(c.buffer.addr(), Ordering::Relaxed);
            Some(c.forward())
        })
        .before_commands(|_| {
            FILLED.store(0, Ordering::Relaxed);
            Ok(())
        });
}
