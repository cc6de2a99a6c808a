//! Doing one thing more often than a counter of 8, 15 or 16 bits can count, or one of 20 at `full`.

use super::fixture::{Tally, affordable, batches, by_level, expect_rows, mark, marks, past, several, zeros};
use crate::support::footprint::allocated;
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::new_context;
use crate::support::runtime::words::advance_kernel;
use bytemuck::{bytes_of, cast_slice};
use clproof_harness::cl::{Arg, BareContext, Buffer, CallError, HostMemory, OwnQueue, Query, Queue, Wait};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::*;
use std::mem::ManuallyDrop;

pub const IN_ORDER: &str =
    "OpenCL API, Execution Model: each command of an in-order queue runs once, and before the next";
/// The commands between two waits. It is odd, so that a counter wraps while some are in the queue.
const BATCH: usize = 1021;

pub fn tests() -> Vec<Test> {
    let retains = |name: &str, call: &str, body: fn(&TestContext) -> Check| {
        let rule = format!("OpenCL API, {call}: a retain adds one to the count, and a release takes one");
        Test::new(format!("retains::{name}"), rule, body)
    };
    let arguments = "OpenCL API, clSetKernelArg: a launch takes the value that was set last";
    let maps = "OpenCL API, clEnqueueMapBuffer: a mapped region holds the latest bytes, and an unmap keeps what the host stored";
    let events = "OpenCL API, Event Objects: an event is complete once its command is, and not before";
    let callbacks = "OpenCL API, clSetEventCallback: each callback that was registered is called";
    let tests = [
        retains("context", "clRetainContext", |cx| {
            retained(cx, new_context(cx)?, BareContext::retain, drop, |own| {
                own.scalar(CL_CONTEXT_REFERENCE_COUNT)
            })
        }),
        retains("queue", "clRetainCommandQueue", |cx| {
            let count = |own: &OwnQueue| own.queue().scalar(CL_QUEUE_REFERENCE_COUNT);
            retained(cx, cx.create_queue(0)?, |own| own.queue().retain(), OwnQueue::release_unfinished, count)
        }),
        retains("buffer", "clRetainMemObject", retained_buffer),
        retains("sampler", "clRetainSampler", |cx| {
            let sampler = cx.sampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)?;
            retained(cx, sampler, |own| own.retain(), drop, |own| own.scalar(CL_SAMPLER_REFERENCE_COUNT))
        })
        .needs(Need::Images),
        retains("program", "clRetainProgram", |cx| {
            let program = cx.program_from_source(ADVANCE)?;
            retained(
                cx,
                program,
                |own| own.retain(),
                drop,
                |own| own.info().scalar(CL_PROGRAM_REFERENCE_COUNT),
            )
        }),
        retains("kernel", "clRetainKernel", |cx| {
            let kernel = advance_kernel(cx)?;
            retained(cx, kernel, |own| own.retain(), drop, |own| own.info().scalar(CL_KERNEL_REFERENCE_COUNT))
        })
        .needs(Need::Compiler),
        retains("event", "clRetainEvent", |cx| {
            let gate = cx.user_event()?;
            retained(cx, gate.retain()?, |own| own.retain(), drop, |own| own.scalar(CL_EVENT_REFERENCE_COUNT))
        }),
        Test::new("count::launches", IN_ORDER, many_launches).needs(Need::Compiler),
        Test::new("count::writes", IN_ORDER, |cx| {
            each_word(cx, "write", |queue, to, at| queue.write(to, 4 * at, bytes_of(&mark(at))))
        }),
        Test::new("count::copies", IN_ORDER, |cx| {
            let from = cx.buffer_from(0, cast_slice(&marks(count(cx))))?;
            each_word(cx, "copy", |queue, to, at| queue.copy(&from, 4 * at, to, 4 * at, 4))
        }),
        Test::new("count::fills", IN_ORDER, |cx| {
            each_word(cx, "fill", |queue, to, at| queue.fill(to, bytes_of(&mark(at)), 4 * at, 4))
        })
        .needs(Need::Version(1, 2)),
        Test::new("count::reads", IN_ORDER, many_reads),
        Test::new("count::maps", maps, many_maps),
        Test::new("count::events", events, many_events),
        Test::new("count::callbacks", callbacks, many_callbacks),
        Test::new("count::argument_settings", arguments, argument_settings).needs(Need::Compiler),
    ];
    tests.map(|test| test.needs(Need::Version(1, 1)).hazardous()).into()
}

fn count(cx: &TestContext) -> usize {
    past(by_level(cx, 16, 20))
}

/// Whether a number is a power of two, or next to one.
fn is_near_a_wrap(number: usize) -> bool {
    (number.max(1) - 1..=number + 1).any(usize::is_power_of_two)
}

/// A driver may hold references of its own, so only changes count. After a failure nothing more is released.
fn retained<T>(
    cx: &TestContext,
    object: T,
    retain: impl Fn(&T) -> Result<T, CallError>,
    release: impl Fn(T),
    references: impl Fn(&T) -> Result<u32, CallError>,
) -> Check {
    let (first, mut held) = (references(&object)? as usize, ManuallyDrop::new(vec![object]));
    let expect = |held: &[T], way: &str| {
        let more = held.len() - 1;
        if !is_near_a_wrap(first + more) {
            return Ok(());
        }
        // A count that has wrapped to 1 deletes the object here.
        release(retain(&held[0])?);
        let what = format_args!("the count with {more} more references, on the way {way}");
        cx.expect_eq(what, first + more, references(&held[0])? as usize).harms(Harm::Breaks)
    };
    for _ in 0..count(cx) {
        let another = allocated(retain(&held[0]))?;
        held.push(another);
        expect(&held, "up")?;
    }
    while held.len() > 1 {
        held.pop().map(&release);
        expect(&held, "down")?;
    }
    drop(ManuallyDrop::into_inner(held));
    Ok(())
}

/// A count that sticks at its greatest value keeps the buffer for ever.
fn retained_buffer(cx: &TestContext) -> Check {
    let (buffer, calls) = (cx.buffer_from(0, cast_slice(&marks(16)))?, CallbackLog::default());
    buffer.on_destruction(calls.callback(0))?;
    retained(cx, buffer.retain()?, Buffer::retain, drop, |own| own.scalar(CL_MEM_REFERENCE_COUNT))?;
    calls.expect_count(cx, "the destructor's calls while a reference remains", 0)?;
    expect_rows(cx, "word", 1, &marks(16), &cx.queue().read_all(&buffer)?)?;
    drop(buffer);
    calls.expect_count(cx, "the destructor's calls after the last release", 1)
}

/// Gives so many commands to a new queue, and waits after each batch.
fn repeat(
    own: &OwnQueue,
    count: usize,
    mut command: impl FnMut(Queue, usize) -> Result<(), CallError>,
) -> Result<(), CallError> {
    batches(count, BATCH).try_for_each(|mut batch| {
        batch.try_for_each(|at| command(own.queue().waiting(Wait::Later), at))?;
        own.queue().finish()
    })
}

fn many_launches(cx: &TestContext) -> Check {
    let (mut tally, own) = (Tally::new(cx)?, cx.create_queue(0)?);
    repeat(&own, affordable(cx, count(cx))?, |queue, _| tally.launch(queue))?;
    tally.expect(cx, own.queue())
}

/// Each command stores the mark of its number in a word of its own.
fn each_word(
    cx: &TestContext,
    name: &str,
    store: impl Fn(Queue, &Buffer, usize) -> Result<(), CallError>,
) -> Check {
    let (to, own) = (zeros(cx, count(cx))?, cx.create_queue(0)?);
    repeat(&own, count(cx), |queue, at| store(queue, &to, at))?;
    expect_rows(cx, name, 1, &marks(count(cx)), &own.queue().read_all(&to)?)
}

fn many_reads(cx: &TestContext) -> Check {
    let (expected, own) = (marks(count(cx)), cx.create_queue(0)?);
    let from = cx.buffer_from(0, cast_slice(&expected))?;
    let hosts = Vec::from_iter((0..BATCH).map(|_| HostMemory::new(&[0; 4], 0)));
    let mut actual = Vec::new();
    for batch in batches(expected.len(), BATCH) {
        let queue = own.queue().waiting(Wait::Later);
        batch.clone().zip(&hosts).try_for_each(|(at, host)| queue.read_into(&from, 4 * at, host))?;
        queue.finish()?;
        actual.extend(hosts[..batch.len()].iter().flat_map(|host| host.read(0..4)));
    }
    expect_rows(cx, "read", 1, &expected, &actual)
}

/// More than 2^8 regions of one buffer are mapped at a time. Each map sees a mark, and stores its complement.
/// With `CL_MEM_ALLOC_HOST_PTR`, a map may not fail with `CL_MAP_FAILURE`.
fn many_maps(cx: &TestContext) -> Check {
    let (before, queue) = (marks(past(by_level(cx, 16, 18))), cx.queue().waiting(Wait::Later));
    let (buffer, mut seen) = (cx.buffer_from(CL_MEM_ALLOC_HOST_PTR, cast_slice(&before))?, Vec::new());
    for batch in batches(before.len(), past(8)) {
        let map = |at| queue.map_later(&buffer, CL_MAP_READ | CL_MAP_WRITE, 4 * (batch.start + at), 4);
        let pending = several(batch.len(), map)?;
        queue.finish()?;
        for (at, pending) in batch.zip(pending) {
            let mut mapping = pending.wait()?;
            seen.extend(mapping.read());
            mapping.write(0, bytes_of(&!mark(at)));
            mapping.unmap()?;
        }
    }
    expect_rows(cx, "map", 1, &before, &seen)?;
    expect_rows(cx, "unmap", 1, &Vec::from_iter(before.iter().map(|word| !word)), &queue.read_all(&buffer)?)
}

/// A driver that compares serial numbers takes, after a wrap, a new event for complete or an old one for pending.
fn many_events(cx: &TestContext) -> Check {
    let (from, to, own) = (zeros(cx, 1)?, zeros(cx, 1)?, cx.create_queue(0)?);
    let (queue, copy) = (own.queue(), |queue: Queue| queue.copy(&from, 0, &to, 0, 4));
    let (oldest, mut done) = (queue.event_of(copy)?, 1);
    for goal in [8, 15, 16, 20].map(past).into_iter().filter(|&goal| goal <= count(cx)) {
        for batch in batches(goal - done, BATCH) {
            let events = several(batch.len(), |_| queue.event_of(copy))?;
            events[batch.len() - 1].wait()?;
            queue.finish()?;
            events.iter().try_for_each(|event| expect_complete(cx, "after clFinish", event))?;
        }
        done = goal;
        let gate = cx.user_event()?;
        let held = queue.after(&[&oldest, &gate]).event_of(copy)?;
        open_during(cx, &gate, &[&held], || Ok(held.wait()?))
            .and_then(|()| expect_complete(cx, "for the first event", &oldest))
            .map_err(|stop| stop.after(format_args!("after {goal} events")))?;
    }
    Ok(())
}

fn many_callbacks(cx: &TestContext) -> Check {
    cx.case("on one event", || {
        let (gate, calls) = (cx.user_event()?, CallbackLog::default());
        let (from, to, total) = (zeros(cx, 1)?, zeros(cx, 1)?, past(by_level(cx, 12, 16)));
        let event = cx.queue().after(&[&gate]).event_of(|queue| queue.copy(&from, 0, &to, 0, 4))?;
        let callback = calls.callback(0);
        let registered = several(total, |_| event.on_status(CL_COMPLETE, callback));
        gate.complete()?;
        allocated(registered)?;
        event.wait()?;
        calls.expect_count(cx, "the calls", total)
    });
    cx.case("one on each event", || {
        let (from, to, calls) = (zeros(cx, 1)?, zeros(cx, 1)?, CallbackLog::default());
        let (total, callback) = (past(by_level(cx, 16, 18)), calls.callback(0));
        repeat(&cx.create_queue(0)?, total, |queue, _| {
            queue.event_of(|queue| queue.copy(&from, 0, &to, 0, 4))?.on_status(CL_COMPLETE, callback)
        })?;
        calls.expect_count(cx, "the calls", total)
    });
    Ok(())
}

/// A driver that counts settings to see whether any has changed misses exactly 2^n of them.
fn argument_settings(cx: &TestContext) -> Check {
    let mut tally = Tally::new(cx)?;
    tally.launch(cx.queue())?;
    for settings in (255..count(cx)).filter(|&settings| is_near_a_wrap(settings)) {
        (1..settings).try_for_each(|at| tally.kernel().set_arg(2, &Arg::value(at as u32)))?;
        tally.launch(cx.queue())?;
        tally
            .expect(cx, cx.queue())
            .map_err(|stop| stop.after(format_args!("{settings} settings since the last launch")))?;
    }
    Ok(())
}
