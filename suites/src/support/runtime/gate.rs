//! Holding commands back with a user event.
//!
//! Nothing has to make progress while a gate is shut, and a second thread opens it. So no driver
//! hangs, even one that has a single hardware queue or whose `clFlush` waits.

use super::expect_that;
use super::names::status_name;
use clproof_harness::cl::{CallError, Event, UserEvent};
use clproof_harness::{Check, Harm, Harms, TestContext, settle};
use opencl_sys::{CL_COMPLETE, CL_QUEUED, CL_SUBMITTED};
use std::sync::atomic::{AtomicBool, Ordering};

/// A program that goes on too early reads stale data, so the checks here have that harm.
pub fn expect_complete(cx: &TestContext, when: &str, event: &Event) -> Check {
    let status = event.status()?;
    expect_that(cx, status == CL_COMPLETE, format!("CL_COMPLETE {when}"), status_name(status))
        .harms(Harm::WrongResult)
}

/// Runs `wait` while another thread gives the driver time and then completes `gate`. Checks that
/// `held` had not started by then, and that `wait` had not returned.
pub fn open_during<T>(
    cx: &TestContext,
    gate: &UserEvent,
    held: &[&Event],
    wait: impl FnOnce() -> Check<T>,
) -> Check<T> {
    let mut waited = None;
    open_meanwhile(cx, gate, held, Box::new(|| wait().map(|value| waited = Some(value))))?;
    Ok(waited.expect("the wait has succeeded"))
}

fn open_meanwhile(
    cx: &TestContext,
    gate: &UserEvent,
    held: &[&Event],
    wait: Box<dyn FnOnce() -> Check + '_>,
) -> Check {
    let opened = AtomicBool::new(false);
    let open = || -> Result<Vec<i32>, CallError> {
        settle();
        let statuses: Result<_, _> = held.iter().map(|event| event.status()).collect();
        opened.store(true, Ordering::SeqCst);
        gate.complete().and(statuses)
    };
    let (waited, in_time, statuses) = std::thread::scope(|scope| {
        let opener = scope.spawn(open);
        let waited = wait();
        (waited, opened.load(Ordering::SeqCst), opener.join().expect("the opener does not panic"))
    });
    let statuses = statuses?;
    waited?;
    for status in statuses {
        let waits = status == CL_QUEUED || status == CL_SUBMITTED;
        expect_that(cx, waits, "CL_QUEUED or CL_SUBMITTED while it is held back", status_name(status))
            .harms(Harm::WrongResult)?;
    }
    expect_that(cx, in_time, "a wait that lasts until the user event is complete", "a return before that")
        .harms(Harm::WrongResult)
}
