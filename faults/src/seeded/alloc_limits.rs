//! Large allocations gone wrong. Real drivers stumble at 2^31 and 2^32; these stumble at [`WRAP`],
//! so that a device with 2 GiB reaches them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::load;
use crate::abi::pages::{self, PAGE};
use crate::abi::query::Query;
use crate::commands::{Command, pretend, tamper};
use crate::kernels::constants;
use crate::ledger;
use crate::objects::{context_limit, size};
use crate::rules::Table;
use crate::selection::fire;

const WRAP: usize = 1 << 27;
const LARGE: usize = WRAP / 2;

pub fn add(t: &mut Table) {
    size_checks(t);
    truncation(t);
    page_tables(t);
    large_commands(t);
    accounting(t);
}

fn largest(context: cl_context) -> usize {
    context_limit(context, CL_DEVICE_MAX_MEM_ALLOC_SIZE)
}

fn size_checks(t: &mut Table) {
    t.add("zero_size_accepted").edit(|c: &Create| c.size == 0, |c| c.size = 1);
    t.add("zero_size_wrong_code").refuse(|c: &Create| c.size == 0, CL_INVALID_VALUE);
    t.add("zero_size_accepted_with_properties").edit(|c: &CreateWithProperties| c.size == 0, |c| c.size = 1);
    t.add("one_past_the_maximum_accepted")
        .edit(|c: &Create| c.size == largest(c.context) + 1, |c| c.size -= 1);
    t.add("oversize_wrong_code").refuse(|c: &Create| c.size > largest(c.context), CL_INVALID_VALUE);
    t.add("oversize_check_is_signed").edit(|c: &Create| c.size > isize::MAX as usize, |c| c.size = 4096);
    t.add("exact_maximum_refused").refuse(|c: &Create| c.size == largest(c.context), CL_INVALID_BUFFER_SIZE);
    t.add("valid_size_refused_as_invalid").refuse(|c: &Create| c.size > WRAP, CL_INVALID_BUFFER_SIZE);
}

fn truncation(t: &mut Table) {
    t.add("read_offset_wraps").edit(|c: &Read| c.offset >= WRAP, |c| c.offset %= WRAP);
    t.add("write_offset_wraps").edit(|c: &Write| c.offset >= WRAP, |c| c.offset %= WRAP);
    t.add("read_and_write_offsets_wrap")
        .edit(|c: &Read| c.offset >= WRAP, |c| c.offset %= WRAP)
        .edit(|c: &Write| c.offset >= WRAP, |c| c.offset %= WRAP);
    t.add("map_offset_wraps").edit(|c: &Map| c.offset >= WRAP, |c| c.offset %= WRAP);
    t.add("copy_destination_wraps").edit(|c: &CopyBuffer| c.to_offset >= WRAP, |c| c.to_offset %= WRAP);
    t.add("fill_size_saturates").edit(|c: &Fill| c.size > WRAP, |c| c.size = WRAP);
    t.add("sub_buffer_origin_wraps").instead(
        |c: &CreateSub| load(c.region.cast::<usize>()).is_some_and(|origin| origin >= WRAP),
        |c| {
            let [origin, size]: [usize; 2] = load(c.region.cast()).unwrap_or_default();
            let region = [origin % WRAP, size];
            CreateSub { region: region.as_ptr().cast(), ..c }.forward()
        },
    );
    t.add("reported_size_wraps").instead(
        |q: &MemInfo| q.param == CL_MEM_SIZE && size(q.object) >= WRAP,
        |q| q.destination().reply(&(size(q.object) % WRAP).to_ne_bytes()),
    );
}

/// A valid buffer above `least` bytes whose memory is the device's to place.
fn placed_above(least: usize) -> impl Fn(&Create) -> bool {
    const HOST: cl_mem_flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    move |c| c.size > least && c.size <= largest(c.context) && c.flags & HOST == 0 && c.ptr.is_null()
}

fn page_tables(t: &mut Table) {
    static SHARED: LazyLock<std::fs::File> = LazyLock::new(|| pages::frames(PAGE));

    t.add("device_addresses_wrap").instead(placed_above(WRAP), |c| {
        pages::create(c, &pages::frames(WRAP), WRAP, &(0..c.size).step_by(WRAP).collect::<Vec<_>>())
    });
    t.add("two_pages_share_a_frame").instead(placed_above(LARGE), |c| {
        pages::create(c, &pages::frames(PAGE), PAGE, &[c.size / 7 * 2, c.size / 7 * 5])
    });
    t.add("live_buffers_share_a_page")
        .instead(placed_above(1 << 20), |c| pages::create(c, &SHARED, PAGE, &[c.size / 7 * 3]));
    t.add("page_is_never_committed")
        .instead(placed_above(LARGE), |c| pages::create(c, &pages::frames(0), PAGE, &[c.size / 7 * 6]));
    t.add("memory_is_overcommitted").rule(|c: Create| {
        let crowded =
            ledger::total().saturating_add(c.size) > context_limit(c.context, CL_DEVICE_GLOBAL_MEM_SIZE) / 4;
        let made = if crowded && placed_above(1 << 20)(&c) {
            fire();
            pages::create(c, &SHARED, PAGE, &[c.size / 7 * 3])
        } else {
            c.forward()
        };
        Some(made.inspect(|&buffer| ledger::enter(buffer)))
    });
}

fn large_buffers(command: &impl Command) -> Vec<cl_mem> {
    command.buffers().into_iter().filter(|&buffer| size(buffer) > LARGE).collect()
}

fn large_commands(t: &mut Table) {
    let uses_large = |c: &Launch| !large_buffers(c).is_empty();
    let stuck = |at: fn(usize) -> usize| {
        move |c: Launch| {
            for buffer in large_buffers(&c) {
                let at = at(size(buffer));
                tamper(c.queue, buffer, at..at + 1, |byte| byte[0] = 0x5a);
            }
        }
    };
    t.add("one_byte_is_stuck").track_arguments().after(uses_large, stuck(|size| size / 7 * 4 + 3));
    t.add("last_byte_is_stuck").track_arguments().after(uses_large, stuck(|size| size - 1));
    t.add("launch_on_large_buffer_does_nothing").track_arguments().instead(uses_large, pretend);
    t.add("non_blocking_write_to_large_buffer_lost")
        .instead(|c: &Write| !c.blocks() && size(c.buffer) > LARGE, pretend);
    t.add("constants_past_64_kib_read_zero").track_arguments().instead(
        |c: &Launch| constants(c.kernel).into_iter().any(|buffer| size(buffer) > 64 << 10),
        |c| {
            for buffer in constants(c.kernel) {
                tamper(c.queue, buffer, 64 << 10..usize::MAX, |bytes| bytes.fill(0));
            }
            c.forward()
        },
    );
}

fn accounting(t: &mut Table) {
    static EVER: AtomicUsize = AtomicUsize::new(0);

    t.add("uploaded_buffer_is_never_freed")
        .rule(|c: Write| {
            if c.size >= 16 << 20 && c.size == size(c.buffer) {
                ledger::enter(c.buffer);
            }
            None
        })
        .instead(|c: &Release| ledger::holds(c.buffer), |_| Ok(()));
    t.add("released_memory_never_returns").rule(|c: Create| {
        if c.size <= 1 << 20 || c.size > largest(c.context) {
            return None;
        }
        if EVER.load(Ordering::Relaxed) + c.size > context_limit(c.context, CL_DEVICE_GLOBAL_MEM_SIZE) {
            fire();
            return Some(Err(CL_MEM_OBJECT_ALLOCATION_FAILURE));
        }
        Some(c.forward().inspect(|_| _ = EVER.fetch_add(c.size, Ordering::Relaxed)))
    });
}
