//! Faults and oddities in semaphores, on top of the layer's own.

use std::collections::BTreeSet;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use clproof_extensions::{
    CreateSemaphoreWithProperties as CreateSemaphore, EnqueueSignalSemaphores as Signal,
    EnqueueWaitSemaphores as WaitFor, GetSemaphoreInfo, ReleaseSemaphore,
};
use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::{load, load_all};
use crate::abi::query::Query;
use crate::commands::{Command, own};
use crate::objects::{handle, number};
use crate::rules::{Fault, Table};
use crate::semaphores::{emulation, enqueue_as, has_unclaimed_signal, is_in_use, type_of};

pub fn add(t: &mut Table) {
    // It fires only on a wait, so a run in which the suite skips does not pass for one that tried it.
    on_emulation(t, "emulated_semaphores").after(|_: &WaitFor| true, drop);
    on_emulation(t, "semaphores_block_the_host")
        .after(|_: &Signal| true, |c| own(Finish { queue: c.command_queue }))
        .after(|_: &WaitFor| true, |c| own(Finish { queue: c.command_queue }));
    order(t);
    state(t);
    queries(t);
    errors(t);
}

fn on_emulation<'a>(t: &'a mut Table, name: &'static str) -> &'a mut Fault {
    t.add(name).emulate(emulation)
}

fn ask(sema_object: cl_semaphore_khr, param_name: cl_semaphore_info_khr) -> Vec<u8> {
    GetSemaphoreInfo { sema_object, param_name, ..Default::default() }.fetch().unwrap_or_default()
}

fn properties(semaphore: cl_semaphore_khr) -> Vec<u64> {
    ask(semaphore, CL_SEMAPHORE_PROPERTIES_KHR).chunks(size_of::<u64>()).map(number).collect()
}

/// A new queue on the same device, or null for an invalid queue. Like a spare queue, it is never released.
fn beside(queue: cl_command_queue) -> cl_command_queue {
    let [context, device] =
        [CL_QUEUE_CONTEXT, CL_QUEUE_DEVICE].map(|param| handle(&QueueInfo::ask(queue, param)));
    CreateQueue { context, device, properties: 0 }.forward().unwrap_or_default()
}

/// A wait that takes the signals of all its semaphores, but is held back only by the first `count`.
fn wait_for_first(count: cl_uint, c: WaitFor) -> Outcome {
    let (num_sema_objects, sema_objects) =
        (c.num_sema_objects - count, c.sema_objects.wrapping_add(count as usize));
    WaitFor {
        command_queue: beside(c.command_queue),
        num_sema_objects,
        sema_objects,
        event: null_mut(),
        ..c
    }
    .forward()?;
    match count {
        0 => enqueue_as(CL_COMMAND_SEMAPHORE_WAIT_KHR, c.marker()),
        _ => WaitFor { num_sema_objects: count, ..c }.forward(),
    }
}

/// The semaphore of a wait that has only one.
fn only(c: &WaitFor) -> Option<cl_semaphore_khr> {
    (c.num_sema_objects == 1).then(|| load(c.sema_objects))?
}

fn order(t: &mut Table) {
    on_emulation(t, "semaphore_signal_waits_for_one_event").cut_wait_list::<Signal>(1);
    on_emulation(t, "semaphore_wait_ignores_its_wait_list").instead(
        |c: &WaitFor| c.num_events_in_wait_list > 0 && !c.event_wait_list.is_null(),
        |c| c.waiting_for(0).forward(),
    );
    on_emulation(t, "semaphore_signal_overtakes_its_queue").instead(
        |_: &Signal| true,
        |c| {
            Signal { command_queue: beside(c.command_queue), event: null_mut(), ..c }.forward()?;
            enqueue_as(CL_COMMAND_SEMAPHORE_SIGNAL_KHR, c.marker())
        },
    );
    on_emulation(t, "semaphore_wait_heeds_only_the_first")
        .instead(|c: &WaitFor| c.num_sema_objects > 1 && !c.sema_objects.is_null(), |c| wait_for_first(1, c));

    /// The queues whose last command is a wait.
    static WAITING: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
    let follows_a_wait = |command: Marker| WAITING.lock().unwrap().remove(&command.queue.addr());
    on_emulation(t, "copy_overtakes_a_semaphore_wait")
        .rule(|c: WaitFor| {
            Some(c.forward().inspect(|()| WAITING.lock().unwrap().extend([c.command_queue.addr()])))
        })
        .instead(
            move |c: &CopyBuffer| follows_a_wait(c.marker()) && c.waits == 0,
            |c| {
                let queue = beside(c.queue);
                CopyBuffer { queue, event: null_mut(), ..c }.forward()?;
                own(Finish { queue });
                enqueue_as(CL_COMMAND_COPY_BUFFER, c.marker())
            },
        )
        .before_commands(move |command| {
            follows_a_wait(command.marker());
            Ok(())
        });
}

fn state(t: &mut Table) {
    static USED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
    on_emulation(t, "reused_semaphore_holds_nothing_back").instead(
        |c: &WaitFor| only(c).is_some_and(|semaphore| !USED.lock().unwrap().insert(semaphore.addr())),
        |c| wait_for_first(0, c),
    );
    let is_imported = |semaphore| properties(semaphore).contains(&CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR.into());
    on_emulation(t, "imported_semaphore_holds_nothing_back")
        .instead(move |c: &WaitFor| only(c).is_some_and(is_imported), |c| wait_for_first(0, c));
    on_emulation(t, "semaphore_in_use_cannot_be_released").refuse(
        |c: &ReleaseSemaphore| {
            is_in_use(c.sema_object) && number(&ask(c.sema_object, CL_SEMAPHORE_REFERENCE_COUNT_KHR)) == 1
        },
        CL_INVALID_OPERATION,
    );
}

fn queries(t: &mut Table) {
    on_emulation(t, "semaphore_payload_is_set_when_enqueued").instead(
        |query: &GetSemaphoreInfo| {
            query.param_name == CL_SEMAPHORE_PAYLOAD_KHR
                && has_unclaimed_signal(query.sema_object)
                && is_in_use(query.sema_object)
        },
        |query| query.destination().reply(&1_u64.to_ne_bytes()),
    );
    on_emulation(t, "semaphore_properties_put_the_type_first").instead(
        |query: &GetSemaphoreInfo| {
            query.param_name == CL_SEMAPHORE_PROPERTIES_KHR
                && properties(query.sema_object)
                    .first()
                    .is_some_and(|&name| name != CL_SEMAPHORE_TYPE_KHR.into())
        },
        |query| {
            let mut list = properties(query.sema_object);
            let place = list.iter().position(|&name| name == CL_SEMAPHORE_TYPE_KHR.into()).unwrap_or(0);
            list[..place + 2].rotate_right(2);
            query.destination().reply(&Vec::from_iter(list.iter().flat_map(|word| word.to_ne_bytes())))
        },
    );
    on_emulation(t, "semaphore_wait_has_wrong_type").instead(
        |query: &EventInfo| {
            query.param == CL_EVENT_COMMAND_TYPE
                && type_of(query.object) == Some(CL_COMMAND_SEMAPHORE_WAIT_KHR)
        },
        |query| query.destination().reply(&CL_COMMAND_BARRIER.to_ne_bytes()),
    );
}

fn errors(t: &mut Table) {
    on_emulation(t, "binary_semaphore_refuses_a_payload").refuse(
        |c: &Signal| {
            load_all(c.sema_payload_list, c.num_sema_objects as usize).iter().any(|&value| value > 1)
        },
        CL_INVALID_VALUE,
    );
    on_emulation(t, "semaphore_signal_checks_one_context").on_error(
        |c: &Signal| c.num_sema_objects > 1,
        CL_INVALID_CONTEXT,
        |c| Signal { num_sema_objects: 1, sema_payload_list: null(), ..c }.forward(),
    );
    let word = |c: &CreateSemaphore, index| load(c.sema_props.wrapping_add(index));
    on_emulation(t, "semaphore_type_may_be_repeated").edit(
        move |c: &CreateSemaphore| {
            [0, 2].iter().all(|&index| word(c, index) == Some(CL_SEMAPHORE_TYPE_KHR.into()))
        },
        |c| c.sema_props = c.sema_props.wrapping_add(2),
    );
}
