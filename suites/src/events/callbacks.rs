//! Event callbacks: each is called once, in time, with its own event and status.

use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::open_during;
use crate::support::runtime::names::status_name;
use crate::support::runtime::words::{SIZE, expect_words, guarded, noise};
use clproof_harness::cl::{Callback, Context, Event};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext, eventually, settle};
use opencl_sys::{CL_COMPLETE, CL_OUT_OF_RESOURCES, CL_RUNNING, CL_SUBMITTED};
use std::sync::Arc;

const RULE: &str = "OpenCL API, clSetEventCallback: a callback is called once the status is equal to or past the one that it is registered for";

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    // OpenCL 1.1 has callbacks only for CL_COMPLETE.
    for (name, status, minor) in
        [("submitted", CL_SUBMITTED, 2), ("running", CL_RUNNING, 2), ("complete", CL_COMPLETE, 1)]
    {
        let each = [
            Test::new(format!("callback::{name}::before"), RULE, move |cx| registered_before(cx, status)),
            Test::new(format!("callback::{name}::after"), RULE, move |cx| registered_after(cx, status)),
        ];
        tests.extend(each.map(|test| test.needs(Need::Version(1, minor))));
    }
    let more = [
        Test::new("callback::user_event", RULE, on_user_event),
        Test::new("callback::terminated", "OpenCL API, clSetEventCallback: the callback for CL_COMPLETE is called with an error code when the command is terminated", on_termination).hazardous(),
        Test::new(
            "callback::released_event",
            "OpenCL API, clSetEventCallback: all callbacks are called before the event is destroyed",
            on_released_event,
        ),
        Test::new(
            "callback::completes_user_event",
            "OpenCL API, clSetEventCallback: a callback may make calls that do not block",
            chained,
        ),
    ];
    tests.extend(more.map(|test| test.needs(Need::Version(1, 1))));
    tests
}

fn register(event: &Event, status: i32, count: i32) -> Check<(CallbackLog, Vec<i32>)> {
    let (log, tags) = (CallbackLog::default(), (0..count).collect::<Vec<_>>());
    tags.iter().try_for_each(|&tag| event.on_status(status, log.callback(tag)))?;
    Ok((log, tags))
}

fn expect_called(
    cx: &TestContext,
    (log, tags): &(CallbackLog, Vec<i32>),
    event: usize,
    registered: i32,
) -> Check {
    // Before OpenCL 2.0, a callback may be given the status that the event has by then.
    let latest = if cx.has(Need::Version(2, 0))? { registered } else { CL_COMPLETE };
    for (_, called) in log.expect_each(cx, tags, event)? {
        let status = called.status.unwrap_or_default();
        let expected = format!("{} as event_command_status", status_name(registered));
        expect_that(cx, (latest..=registered).contains(&status), expected, status_name(status))?;
    }
    Ok(())
}

fn registered_before(cx: &TestContext, status: i32) -> Check {
    let (a, b, own) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, cx.create_queue(0)?);
    let gate = cx.user_event()?;
    let event = own.queue().after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    let registered = register(&event, status, 20)?;
    // A held command may be submitted.
    if status != CL_SUBMITTED {
        registered.0.expect_none(cx, "while the command is held back")?;
    }
    open_during(cx, &gate, &[&event], || Ok(event.wait()?))?;
    expect_called(cx, &registered, event.address(), status)
}

fn registered_after(cx: &TestContext, status: i32) -> Check {
    let (a, b) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
    let event = cx.queue().event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    event.wait()?;
    settle();
    expect_called(cx, &register(&event, status, 2)?, event.address(), status)
}

fn on_user_event(cx: &TestContext) -> Check {
    let event = cx.user_event()?;
    let registered = register(&event, CL_COMPLETE, 2)?;
    registered.0.expect_none(cx, "before clSetUserEventStatus")?;
    event.complete()?;
    expect_called(cx, &registered, event.address(), CL_COMPLETE)
}

fn on_termination(cx: &TestContext) -> Check {
    let context = Context::new(*cx.device())?;
    let (a, b, gate) = (guarded(&context, &noise(1))?, guarded(&context, &noise(2))?, context.user_event()?);
    let event = context.queue().after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    let (log, tags) = register(&event, CL_COMPLETE, 1)?;
    gate.set(CL_OUT_OF_RESOURCES)?;
    // Its result is that of a context which may be gone.
    let _ = context.queue().flush();
    let status = log.expect_each(cx, &tags, event.address())?[0].1.status.unwrap_or_default();
    expect_that(cx, status < 0, "a negative event_command_status", status_name(status))
}

fn on_released_event(cx: &TestContext) -> Check {
    let (a, b, own) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, cx.create_queue(0)?);
    let gate = cx.user_event()?;
    let event = own.queue().after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    let (registered, address) = (register(&event, CL_COMPLETE, 2)?, event.address());
    drop(event);
    registered.0.expect_none(cx, "while the command is held back")?;
    gate.complete()?;
    own.queue().finish()?;
    expect_called(cx, &registered, address, CL_COMPLETE)
}

/// One command's callback lets the next one run.
fn chained(cx: &TestContext) -> Check {
    let (a, b, c) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, guarded(cx, &noise(3))?);
    let (own, other) = (cx.create_queue(0)?, cx.create_queue(0)?);
    let link = Arc::new(cx.user_event()?);
    let first = other.queue().event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    let weak = Arc::downgrade(&link);
    // A refusal leaves the user event as it is, which shows below.
    first.on_status(CL_COMPLETE, Callback::new(move |_| drop(weak.upgrade().map(|link| link.complete()))))?;
    let second = own.queue().after(&[&link]).event_of(|queue| queue.copy(&b, 0, &c, 0, SIZE))?;
    first.wait()?;
    let set = eventually(|| Ok(link.status()? == CL_COMPLETE))?;
    expect_that(cx, set, "the callback to complete the user event", status_name(link.status()?))
        .harms(Harm::Breaks)?;
    second.wait()?;
    expect_words(cx, "the second copy", &noise(1), &c)
}
