//! One thread fills a queue and ends, and another waits for its commands. A driver may keep a batch for each thread.

use super::fixture::{expect_rows, marks, zeros};
use crate::support::runtime::gate::open_during;
use crate::support::runtime::threads::all_at_once;
use bytemuck::cast_slice;
use clproof_harness::cl::{Buffer, CallError, Event, Queue};
use clproof_harness::{Check, Need, Test, TestContext};

const RULE: &str = "OpenCL API, Multiple Host Threads and clFinish: a queue's commands are in order, whichever thread enqueued them";
const COPIES: usize = 16;

/// It is given the queue, the buffer of the copies, and the last copy's event.
type Waiting = fn(Queue, &Buffer, &Event) -> Result<(), CallError>;

pub fn tests() -> Vec<Test> {
    let ways: [(&str, Waiting); 4] = [
        ("finish", |queue, _, _| queue.finish()),
        ("blocking_read", |queue, to, _| queue.read_all(to).map(drop)),
        ("event", |_, _, last| last.wait()),
        ("marker", |queue, _, _| queue.marker()?.wait()),
    ];
    let test = |(name, wait)| {
        Test::new(format!("handover::{name}"), RULE, move |cx| handover(cx, wait)).needs(Need::Version(1, 1))
    };
    ways.map(test).into()
}

fn handover(cx: &TestContext, wait: Waiting) -> Check {
    let (from, own) = (cx.buffer_from(0, cast_slice(&marks(COPIES)))?, cx.create_queue(0)?);
    for round in ["a new queue", "a queue that this thread has used"] {
        let (to, gate) = (zeros(cx, COPIES)?, cx.user_event()?);
        let lent = (own.queue().retain()?, from.retain()?, to.retain()?, gate.retain()?);
        // What it is lent comes back, since a queue is finished when it is dropped.
        let mut filled = all_at_once(vec![lent], |_, lent| {
            let (own, from, to, gate) = &lent;
            let copy =
                |at| own.queue().after(&[gate]).event_of(|queue| queue.copy(from, 4 * at, to, 4 * at, 4));
            ((0..COPIES - 1).try_for_each(|at| copy(at).map(drop)).and_then(|()| copy(COPIES - 1)), lent)
        });
        let (last, _lent) = filled.remove(0);
        let last = last.inspect_err(|_| _ = gate.complete())?;
        open_during(cx, &gate, &[&last], || Ok(wait(own.queue(), &to, &last)?))
            .and_then(|()| expect_rows(cx, "copy", 1, &marks(COPIES), &own.queue().read_all(&to)?))
            .map_err(|stop| stop.after(round))?;
    }
    Ok(())
}
