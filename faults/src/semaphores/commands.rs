//! Signals and waits, and their events.

use std::collections::BTreeMap;
use std::ptr::null_mut;
use std::sync::{Arc, Mutex};

use clproof_extensions::{EnqueueSignalSemaphores, EnqueueWaitSemaphores};
use opencl_sys::*;

use super::payload::HeldEvent;
use super::{Semaphore, find};
use crate::abi::calls::*;
use crate::abi::host::{load, load_all, store};
use crate::abi::query::Query;
use crate::commands::{Command, own};
use crate::objects::{handle, status};
use crate::rules::Fault;

/// The command type of each event that the application holds, and how many references it has.
static EVENTS: Mutex<BTreeMap<usize, (cl_command_type, u32)>> = Mutex::new(BTreeMap::new());

pub fn add(fault: &mut Fault) {
    fault
        .rule(|c| Some(signal(c)))
        .rule(|c| Some(wait(c)))
        .rule(|c: RetainEvent| add_references(c.event, 1))
        .rule(|c: ReleaseEvent| add_references(c.event, -1))
        .rule(|query: EventInfo| {
            let command = type_of(query.object).filter(|_| query.param == CL_EVENT_COMMAND_TYPE)?;
            Some(query.destination().reply(&command.to_ne_bytes()))
        });
}

/// The command type of a signal's or a wait's event.
pub fn type_of(event: cl_event) -> Option<cl_command_type> {
    EVENTS.lock().unwrap().get(&event.addr()).map(|&(command, _)| command)
}

/// Enqueues a marker whose event claims to be that of `command`.
pub fn enqueue_as(command: cl_command_type, marker: Marker) -> Outcome {
    marker.forward()?;
    EVENTS.lock().unwrap().extend(load(marker.event).map(|event| (event.addr(), (command, 1))));
    Ok(())
}

/// Forgets an event with its last reference, since its handle may be used again. The call goes on to the driver.
fn add_references(event: cl_event, change: i32) -> Option<Outcome> {
    let mut events = EVENTS.lock().unwrap();
    let (_, references) = events.get_mut(&event.addr())?;
    *references = references.saturating_add_signed(change);
    if *references == 0 {
        events.remove(&event.addr());
    }
    None
}

fn signal(call: EnqueueSignalSemaphores) -> Outcome {
    let semaphores = check(call.marker(), call.sema_objects, call.num_sema_objects)?;
    // With an empty list, a marker would wait for all earlier commands of an out-of-order queue.
    let event = enqueue(CL_COMMAND_SEMAPHORE_SIGNAL_KHR, call.marker(), &[semaphores[0].anchor.clone()])?;
    semaphores.iter().for_each(|semaphore| semaphore.payload.add_signal(event.clone()));
    Ok(())
}

fn wait(call: EnqueueWaitSemaphores) -> Outcome {
    let semaphores = check(call.marker(), call.sema_objects, call.num_sema_objects)?;
    let awaited = |semaphore: &Arc<Semaphore>| {
        let signal = semaphore.payload.next_signal();
        if signal.context() == semaphore.anchor.context() {
            return Ok(signal);
        }
        // No wait list may hold an event of another context, but the call may block.
        Wait { count: 1, events: &signal.event() }.forward().map(|()| semaphore.anchor.clone())
    };
    let signals = semaphores.iter().map(awaited).collect::<Outcome<Vec<_>>>()?;
    let event = enqueue(CL_COMMAND_SEMAPHORE_WAIT_KHR, call.marker(), &signals)?;
    semaphores.iter().for_each(|semaphore| semaphore.payload.add_wait(event.clone()));
    Ok(())
}

/// The semaphores of a valid command, of which there is at least one.
fn check(command: Marker, list: *const cl_semaphore_khr, count: cl_uint) -> Outcome<Vec<Arc<Semaphore>>> {
    let [context, device] =
        [CL_QUEUE_CONTEXT, CL_QUEUE_DEVICE].map(|param| handle(&QueueInfo::ask(command.queue, param)));
    let refuse_if = |wrong: bool, code| if wrong { Err(code) } else { Ok(()) };
    refuse_if(context.is_null(), CL_INVALID_COMMAND_QUEUE)?;
    refuse_if(count == 0, CL_INVALID_VALUE)?;
    refuse_if(list.is_null(), CL_INVALID_SEMAPHORE_KHR)?;
    let mut semaphores = vec![];
    for handle in load_all(list, count as usize) {
        let (semaphore, _) = find(handle)?;
        refuse_if(semaphore.anchor.context() != context, CL_INVALID_CONTEXT)?;
        refuse_if(semaphore.device != device.addr(), CL_INVALID_COMMAND_QUEUE)?;
        semaphores.push(semaphore);
    }
    refuse_if(command.wait_list.is_null() != (command.waits == 0), CL_INVALID_EVENT_WAIT_LIST)?;
    for event in load_all(command.wait_list, command.waits as usize) {
        let owner = handle(&EventInfo::ask(event, CL_EVENT_CONTEXT));
        refuse_if(owner.is_null(), CL_INVALID_EVENT_WAIT_LIST)?;
        refuse_if(owner != context, CL_INVALID_CONTEXT)?;
        refuse_if(status(event) < 0, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)?;
    }
    Ok(semaphores)
}

/// Enqueues the application's command, which also waits for `more`.
fn enqueue(command: cl_command_type, asked: Marker, more: &[HeldEvent]) -> Outcome<HeldEvent> {
    let mut list = load_all(asked.wait_list, asked.waits as usize);
    list.extend(more.iter().map(HeldEvent::event));
    list.sort_unstable();
    list.dedup();
    let mut event = null_mut();
    let marker =
        Marker { waits: list.len() as cl_uint, wait_list: list.as_ptr(), event: &raw mut event, ..asked };
    if asked.event.is_null() {
        marker.forward()?;
    } else {
        enqueue_as(command, marker)?;
        own(RetainEvent { event });
        store(asked.event, event);
    }
    Ok(HeldEvent::adopt(event))
}
