//! Legal drivers that use a freedom which the driver beneath leaves unused.

use std::collections::BTreeMap;
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::sync::Mutex;

use opencl_sys::*;

use crate::abi::calls::*;
use crate::commands::{Command, own, spare_queue, tamper};
use crate::ledger;
use crate::maps::Traffic;
use crate::objects::{handle, has, parent, size};
use crate::rules::Table;
use crate::selection::fire;

pub fn add(t: &mut Table) {
    t.add("other_permitted_error_code").refuse(
        |c: &Create| c.ptr.is_null() == (c.flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) != 0),
        CL_INVALID_HOST_PTR,
    );
    t.add("runs_out_at_creation").rule(|c: Create| {
        let buffer = match c.forward() {
            Ok(buffer) => buffer,
            refusal => return Some(refusal),
        };
        Some(commit(buffer, 200 << 20).map(|()| buffer).map_err(|_| {
            own(Release { buffer });
            CL_OUT_OF_HOST_MEMORY
        }))
    });
    for (name, free) in [("commits_late_and_runs_out", 200 << 20), ("almost_no_memory_free", 24 << 20)] {
        t.add(name).track_arguments().before_commands(move |command| {
            command.buffers().into_iter().try_for_each(|buffer| commit(buffer, free))
        });
    }
    t.add("map_count_stays_zero").number::<MemInfo>(CL_MEM_MAP_COUNT, |_| 0);
    t.add("bad_options_fail_the_build").on_error(
        |_: &Build| true,
        CL_INVALID_BUILD_OPTIONS,
        |_| Err(CL_BUILD_PROGRAM_FAILURE),
    );
    t.add("caches_host_arrays").cache_host_arrays(|_| true, Traffic::LEAST);
    t.add("maps_through_a_copy").stage_maps(|_| true, Traffic::LEAST);
    t.add("new_buffers_hold_junk").rule(|c: Create| {
        let undefined = c.flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) == 0;
        undefined.then(|| c.forward().inspect(|&buffer| scramble(spare_queue(buffer), buffer)))
    });
    t.add("migration_discards_when_allowed").after(
        |c: &Migrate| has(c.flags, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED),
        |c| c.buffers().into_iter().for_each(|buffer| scramble(c.queue, buffer)),
    );
    t.add("waits_for_a_flush")
        .gate(|entry| {
            if [Flush::NAME, Finish::NAME, Wait::NAME, ReleaseQueue::NAME].contains(&entry) {
                start_all();
            }
            Ok(())
        })
        .before_commands(|command| {
            if command.blocks() {
                start_all()
            } else {
                hold(command.marker().queue)
            }
            Ok(())
        });
    t.add("never_contracts").prelude("#pragma OPENCL FP_CONTRACT OFF");
}

/// Gives a buffer its memory, out of the `free` bytes that other programs have left.
fn commit(buffer: cl_mem, free: usize) -> Outcome {
    let buffer = parent(buffer).unwrap_or(buffer);
    if size(buffer) == 0 || ledger::holds(buffer) {
        return Ok(());
    }
    if ledger::total() + size(buffer) > free {
        fire();
        return Err(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    }
    ledger::enter(buffer);
    Ok(())
}

/// Fills the first MiB with bytes that are NaN as floats and huge as integers.
fn scramble(queue: cl_command_queue, buffer: cl_mem) {
    fire();
    tamper(queue, buffer, 0..1 << 20, |bytes| bytes.fill(0xff));
}

/// For each queue with commands that nobody has flushed, the user event that holds them back.
static HELD: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

fn hold(queue: cl_command_queue) {
    let context = handle(&QueueInfo::ask(queue, CL_QUEUE_CONTEXT));
    if context.is_null() {
        return;
    }
    fire();
    HELD.lock().unwrap().entry(queue.addr()).or_insert_with(|| {
        let event = own(CreateUserEvent { context });
        own(Barrier { queue, waits: 1, wait_list: &raw const event, event: null_mut() });
        event.expose_provenance()
    });
}

fn start_all() {
    let held = std::mem::take(&mut *HELD.lock().unwrap());
    for event in held.into_values().map(with_exposed_provenance_mut) {
        own(SetUserEvent { event, status: CL_COMPLETE });
        own(ReleaseEvent { event });
    }
}
