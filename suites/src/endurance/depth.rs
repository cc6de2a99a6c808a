//! Very deep queues, long wait lists, and long chains of events.

use super::counters::IN_ORDER;
use super::fixture::{Tally, affordable, by_level, expect_rows, mark, marks, past, several, zeros};
use crate::support::footprint::allocated;
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::{expect_complete, open_during};
use bytemuck::{bytes_of, cast_slice};
use clproof_harness::cl::{CallError, Event, Queue, UserEvent, Wait};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext, settle};
use opencl_sys::{CL_COMPLETE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_RUNNING};
use rand::RngExt;
use std::sync::atomic::{AtomicUsize, Ordering};

const WAIT_LIST: &str =
    "OpenCL API, Execution Model: a command starts only once every event of its wait list is complete";

pub fn tests() -> Vec<Test> {
    let wait = "OpenCL API, clWaitForEvents: it returns only once every event of the list is complete";
    let tests = [
        Test::new("deep_queue::launches", IN_ORDER, deep_launches).needs(Need::Compiler),
        Test::new("deep_queue::writes", IN_ORDER, deep_writes),
        Test::new("wait_list::command", WAIT_LIST, |cx| long_lists(cx, command_waits)).slow(),
        Test::new("wait_list::host", wait, |cx| long_lists(cx, host_waits)).slow(),
        Test::new("wait_list::one_event_for_many", WAIT_LIST, one_for_many),
        Test::new("chain::three_queues", WAIT_LIST, |cx| chain(cx, &[0; 3])).needs(Need::Compiler),
        Test::new("chain::out_of_order", WAIT_LIST, |cx| {
            chain(cx, &[CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE])
        })
        .needs(Need::Compiler)
        .needs(Need::OutOfOrder),
        Test::new("chain::markers", WAIT_LIST, markers).needs(Need::Version(1, 2)),
    ];
    tests.map(|test| test.needs(Need::Version(1, 1)).hazardous()).into()
}

/// Calls `enqueue` with each number up to `count`, and only then completes `gate`. A driver whose queue is full may
/// block, so another thread completes it sooner if a second brings no progress. One may also run out.
fn pile_up(
    cx: &TestContext,
    gate: &UserEvent,
    count: usize,
    mut enqueue: impl FnMut(usize) -> Result<(), CallError>,
) -> Check {
    const DONE: usize = usize::MAX;
    let progress = AtomicUsize::new(0);
    let open = || {
        let (mut seen, mut idle) = (0, 0);
        while seen != DONE && idle < 100 {
            settle();
            let now = progress.load(Ordering::SeqCst);
            (seen, idle) = (now, if now == seen { idle + 1 } else { 0 });
        }
        gate.complete().map(|()| seen)
    };
    std::thread::scope(|scope| {
        let opener = scope.spawn(open);
        let enqueued =
            (0..count).try_for_each(|at| enqueue(at).map(|()| progress.store(at + 1, Ordering::SeqCst)));
        progress.store(DONE, Ordering::SeqCst);
        let held = opener.join().expect("the opener does not panic")?;
        if held < count - 1 {
            cx.warn(format_args!(
                "only {held} of {count} commands were held back, since enqueuing then stalled"
            ));
        }
        allocated(enqueued)
    })
}

fn depth(cx: &TestContext) -> Check<usize> {
    affordable(cx, past(by_level(cx, 16, 18)))
}

/// Fills a queue behind a first command that is held back.
fn deep(
    cx: &TestContext,
    count: usize,
    mut command: impl FnMut(Queue, usize) -> Result<(), CallError>,
) -> Check {
    let (own, gate) = (cx.create_queue(0)?, cx.user_event()?);
    let list = [&*gate];
    pile_up(cx, &gate, count, |at| {
        command(own.queue().waiting(Wait::Later).after(&list[..usize::from(at == 0)]), at)
    })?;
    allocated(own.queue().finish())
}

/// A driver may compile a kernel at its first launch, which would stall the piling up.
fn warm_tally(cx: &TestContext) -> Check<Tally> {
    let mut tally = Tally::new(cx)?;
    tally.launch(cx.queue().waiting(Wait::Finish))?;
    Ok(tally)
}

fn deep_launches(cx: &TestContext) -> Check {
    let mut tally = warm_tally(cx)?;
    deep(cx, depth(cx)?, |queue, _| tally.launch(queue))?;
    tally.expect(cx, cx.queue())
}

/// Each write also spoils the next word, which the next write must put right.
fn deep_writes(cx: &TestContext) -> Check {
    let count = depth(cx)?;
    let to = zeros(cx, count + 1)?;
    deep(cx, count, |queue, at| queue.write(&to, 4 * at, cast_slice(&[mark(at), 0])))?;
    expect_rows(cx, "write", 1, &marks(count), &cx.queue().read_all(&to)?[..4 * count])
}

/// Lists of user events, of which all but one are complete. `waits` is given the list and that one.
fn long_lists(cx: &TestContext, waits: fn(&TestContext, &[&Event], &UserEvent) -> Check) -> Check {
    let mut rng = cx.rng();
    for length in by_level(cx, &[8, 12][..], &[8, 12, 16]).iter().copied().map(past) {
        for late in [0, rng.random_range(1..length - 1), length - 1] {
            cx.case(format_args!("event {} of {length} is the last to complete", late + 1), || {
                let events = allocated(several(length, |_| cx.user_event()))?;
                (0..length).filter(|&at| at != late).try_for_each(|at| events[at].complete())?;
                waits(cx, &Vec::from_iter(events.iter().map(|event| &**event)), &events[late])
            });
        }
    }
    Ok(())
}

fn command_waits(cx: &TestContext, list: &[&Event], late: &UserEvent) -> Check {
    let (from, to) = (cx.buffer_from(0, bytes_of(&mark(0)))?, zeros(cx, 1)?);
    let copy = allocated(cx.queue().after(list).event_of(|queue| queue.copy(&from, 0, &to, 0, 4)))?;
    open_during(cx, late, &[&copy], || Ok(copy.wait()?))?;
    expect_rows(cx, "copy", 1, &marks(1), &cx.queue().read_all(&to)?)
}

fn host_waits(cx: &TestContext, list: &[&Event], late: &UserEvent) -> Check {
    open_during(cx, late, &[], || allocated(Event::wait_all(list)))
}

/// One event holds back many commands, and one command then waits for all of their events.
fn one_for_many(cx: &TestContext) -> Check {
    let count = past(by_level(cx, 12, 16));
    let (from, to) = (cx.buffer_from(0, cast_slice(&marks(count)))?, zeros(cx, count)?);
    let (own, gate, mut copies) = (cx.create_queue(0)?, cx.user_event()?, Vec::new());
    let mut is_early = false;
    pile_up(cx, &gate, count, |at| {
        let copy = own.queue().after(&[&gate]).event_of(|queue| queue.copy(&from, 4 * at, &to, 4 * at, 4))?;
        copies.push(copy);
        if at == count - 1 {
            own.queue().flush()?;
            settle();
            // In this order, so that the user event was not complete when the copy's status was read.
            is_early = copies[0].status()? <= CL_RUNNING && gate.status()? > CL_COMPLETE;
        }
        Ok(())
    })?;
    expect_that(cx, !is_early, "copies that wait for their user event", "one that has begun before it")
        .harms(Harm::WrongResult)?;
    let actual = allocated(cx.queue().after(&Vec::from_iter(&copies)).read_all(&to))?;
    expect_rows(cx, "copy", 1, &marks(count), &actual)
}

/// Each command waits for the one before, on the next of the queues with these properties. Gives the last event.
fn linked(
    cx: &TestContext,
    properties: &[u64],
    count: usize,
    mut command: impl FnMut(Queue) -> Result<(), CallError>,
) -> Check<Event> {
    let (queues, gate) = (several(properties.len(), |at| cx.create_queue(properties[at]))?, cx.user_event()?);
    let mut last = gate.retain()?;
    let piled = pile_up(cx, &gate, count, |at| {
        let queue = queues[at % queues.len()].queue();
        last = queue.after(&[&last]).event_of(&mut command)?;
        // Another queue may wait only for a command that has been flushed.
        if queues.len() > 1 { queue.flush() } else { Ok(()) }
    });
    piled.and_then(|()| allocated(last.wait())).map(|()| last)
}

fn chain(cx: &TestContext, properties: &[u64]) -> Check {
    let mut tally = warm_tally(cx)?;
    linked(cx, properties, affordable(cx, past(by_level(cx, 12, 16)))?, |queue| tally.launch(queue))?;
    tally.expect(cx, cx.queue())
}

/// A driver that completes each marker from within the one before runs out of stack.
fn markers(cx: &TestContext) -> Check {
    let last = linked(cx, &[0], depth(cx)?, |queue| queue.marker_with_wait_list())?;
    expect_complete(cx, "for the last marker", &last)?;
    drop(last);
    // So may one that deletes them so, on a thread of its own. That crash must not fall on the next test.
    (0..30).for_each(|_| settle());
    Ok(())
}
