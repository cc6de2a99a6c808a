//! Invalid calls of `cl_khr_semaphore`.

use super::queries::DEVICE_LIST;
use super::{BINARY, at_once, binary, expect_payload, signal, test};
use crate::support::runtime::UNASSIGNED;
use crate::support::runtime::wait_lists::WAIT_LIST_FLAWS;
use clproof_harness::cl::{CallError, Flaw, List, Query, Queue, Semaphore};
use clproof_harness::{Check, Test, TestContext};
use opencl_sys::*;

const TYPE: u64 = BINARY[0];
const DEVICES: u64 = CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR as u64;

/// A name, the properties, a flaw and the right codes.
type Creation = (&'static str, Option<&'static [u64]>, Option<Flaw>, &'static [i32]);

#[rustfmt::skip]
const CREATIONS: [Creation; 7] = [
    ("null_context", Some(&BINARY), Some(Flaw::NullOperand), &[CL_INVALID_CONTEXT]),
    ("null_properties", None, None, &[CL_INVALID_VALUE]),
    ("no_type", Some(&[]), None, &[CL_INVALID_VALUE]),
    ("unknown_type", Some(&[TYPE, UNASSIGNED as u64]), None, &[CL_INVALID_PROPERTY]),
    ("unknown_property", Some(&[TYPE, BINARY[1], UNASSIGNED as u64, 1]), None, &[CL_INVALID_PROPERTY]),
    ("repeated_property", Some(&[TYPE, BINARY[1], TYPE, BINARY[1]]), None, &[CL_INVALID_PROPERTY]),
    ("no_device", Some(&[TYPE, BINARY[1], DEVICES, 0]), None, &[CL_INVALID_DEVICE, CL_INVALID_PROPERTY]),
];

/// What can be wrong with a signal or a wait. Where it is an entry of a list, it is the last.
#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Flawed(Flaw),
    ForeignSemaphore,
    ForeignEvent,
}

const MISTAKES: [(&str, Mistake, i32); 5] = [
    ("null_queue", Mistake::Flawed(Flaw::NullOperand), CL_INVALID_COMMAND_QUEUE),
    ("no_semaphore", Mistake::Flawed(Flaw::ZeroCount(List::Objects)), CL_INVALID_VALUE),
    ("null_semaphore", Mistake::Flawed(Flaw::NullEntry(List::Objects)), CL_INVALID_SEMAPHORE_KHR),
    ("foreign_semaphore", Mistake::ForeignSemaphore, CL_INVALID_CONTEXT),
    ("foreign_event", Mistake::ForeignEvent, CL_INVALID_CONTEXT),
];

/// The same mistakes behind a valid entry, for a driver that checks only the first.
const SECOND_ENTRIES: [(&str, Mistake, i32); 4] = [
    ("second_semaphore_null", Mistake::Flawed(Flaw::NullEntry(List::Objects)), CL_INVALID_SEMAPHORE_KHR),
    ("second_semaphore_foreign", Mistake::ForeignSemaphore, CL_INVALID_CONTEXT),
    ("second_event_null", Mistake::Flawed(Flaw::NullEntry(List::Events)), CL_INVALID_EVENT_WAIT_LIST),
    ("second_event_foreign", Mistake::ForeignEvent, CL_INVALID_CONTEXT),
];

type OnNull = fn(&Semaphore) -> Result<(), CallError>;

const ON_NULL: [(&str, &str, OnNull); 3] = [
    ("retain", "clRetainSemaphoreKHR", |null| null.retain().map(drop)),
    ("release", "clReleaseSemaphoreKHR", Semaphore::release_null),
    ("query", "clGetSemaphoreInfoKHR", |null| null.bytes(CL_SEMAPHORE_TYPE_KHR).map(drop)),
];

pub fn tests() -> Vec<Test> {
    let rule = |function: &str| format!("cl_khr_semaphore, {function}: its errors");
    let creations = CREATIONS.map(|(name, properties, flaw, codes)| {
        let names_devices = properties.is_some_and(|list| list.contains(&DEVICES));
        test(format!("errors::create::{name}"), &rule("clCreateSemaphoreWithPropertiesKHR"), move |cx| {
            cx.expect_refusal(|| cx.semaphore(properties, flaw), codes)
        })
        .needs_that(move |device| if names_devices { DEVICE_LIST.require(device) } else { Ok(()) })
    });
    let on_null = ON_NULL.map(|(name, function, call)| {
        test(format!("errors::{name}::null"), &rule(function), move |cx| {
            let null = cx.null_semaphore()?;
            cx.expect_refusal(|| call(&null), &[CL_INVALID_SEMAPHORE_KHR])
        })
    });
    let wait_lists =
        WAIT_LIST_FLAWS.map(|(name, _, flaw)| (name, Mistake::Flawed(flaw), CL_INVALID_EVENT_WAIT_LIST));
    let commands =
        [("signal", "clEnqueueSignalSemaphoresKHR", false), ("wait", "clEnqueueWaitSemaphoresKHR", true)];
    let commands = commands.map(|(command, function, is_wait)| {
        let alone = MISTAKES.into_iter().chain(wait_lists).map(|row| (row, 1));
        alone.chain(SECOND_ENTRIES.map(|row| (row, 2))).map(move |((name, mistake, code), entries)| {
            let test = test(format!("errors::{command}::{name}"), &rule(function), move |cx| {
                refuses(cx, is_wait, entries, mistake, code)
            });
            // The tests that need a second context share the worker that has made one.
            if matches!(mistake, Mistake::Flawed(_)) { test } else { test.chatty() }
        })
    });
    creations.into_iter().chain(on_null).chain(commands.into_iter().flatten()).collect()
}

/// Both lists have so many `entries`. A wait's semaphores are signalled first, so that the wait can end
/// if the driver accepts it.
fn refuses(cx: &TestContext, is_wait: bool, entries: usize, mistake: Mistake, code: i32) -> Check {
    let (mut semaphores, mut events) = (vec![], vec![]);
    for entry in 1..=entries {
        let home =
            |foreign| if mistake == foreign && entry == entries { cx.other_context() } else { Ok(&**cx) };
        let context = home(Mistake::ForeignSemaphore)?;
        let (semaphore, event) = (binary(context)?, home(Mistake::ForeignEvent)?.user_event()?);
        event.complete()?;
        if is_wait {
            signal(at_once(context), &[&semaphore])?;
        }
        semaphores.push(semaphore);
        events.push(event);
    }
    let before = Vec::from_iter(semaphores.iter().map(|own| own.scalar::<u64>(CL_SEMAPHORE_PAYLOAD_KHR)));
    let flaw = if let Mistake::Flawed(flaw) = mistake { Some(flaw) } else { None };
    let command = if is_wait { Queue::wait_semaphores } else { Queue::signal_semaphores };
    let (objects, list) = (Vec::from_iter(&semaphores), Vec::from_iter(events.iter().map(|event| &**event)));
    cx.expect_refusal(|| command(&cx.queue().after(&list), &objects, &[], flaw), &[code])?;
    cx.queue().finish()?;
    // A wrong or refused payload is for other tests to report.
    for (semaphore, before) in semaphores.iter().zip(before) {
        before.into_iter().for_each(|before| expect_payload(cx, "after the refusal", semaphore, before));
    }
    Ok(())
}
