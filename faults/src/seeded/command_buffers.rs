//! Command buffers that record or replay the wrong thing, and a version that clproof has never met.

use clproof_extensions::{CommandCopyBuffer, CommandCopyBufferBefore095, EnqueueCommandBuffer};
use opencl_sys::*;

use super::extensions::NAME_VERSION;
use crate::abi::calls::*;
use crate::abi::host::load;
use crate::objects::text;
use crate::rules::{Table, one_in};

pub fn add(t: &mut Table) {
    t.add("recorded_copy_ignores_source_offset")
        .edit(|c: &CommandCopyBuffer| c.src_offset > 0, |c| c.src_offset = 0)
        .edit(|c: &CommandCopyBufferBefore095| c.src_offset > 0, |c| c.src_offset = 0);
    t.add("every_second_replay_is_lost").instead(
        one_in(2, |c: &EnqueueCommandBuffer| c.num_queues == 1),
        |c| {
            let queue = load(c.queues).ok_or(CL_INVALID_VALUE)?;
            Marker { queue, waits: c.num_events_in_wait_list, wait_list: c.event_wait_list, event: c.event }
                .forward()
        },
    );
    t.add("command_buffers_of_a_later_version").answer::<DeviceInfo>(
        CL_DEVICE_EXTENSIONS_WITH_VERSION,
        |list| {
            for entry in list.chunks_exact_mut(NAME_VERSION) {
                let (version, name) = entry.split_at_mut(size_of::<cl_version>());
                if text(name) == "cl_khr_command_buffer" {
                    version.copy_from_slice(&make_version(7, 0, 0).to_ne_bytes());
                }
            }
        },
    );
}
