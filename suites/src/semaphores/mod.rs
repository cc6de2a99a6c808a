//! `cl_khr_semaphore`, and external semaphores and memory as far as OpenCL alone can make their handles.
//!
//! A wait that nothing signals could hold a device for ever. So each wait, even an invalid one, is
//! enqueued only after the driver has accepted its signal, and every gate is opened.

mod each_command;
mod errors;
mod external;
mod external_memory;
mod handover;
mod queries;
mod signals;

use crate::support::runtime::only_if;
use clproof_harness::cl::{CallError, Context, Query, Queue, Semaphore, Wait};
use clproof_harness::{Check, Need, Suite, Test, TestContext};
use opencl_sys::{CL_SEMAPHORE_PAYLOAD_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, CL_SEMAPHORE_TYPE_KHR};

const EXTENSION: &str = "cl_khr_semaphore";
/// The properties of a plain semaphore.
const BINARY: [u64; 2] = [CL_SEMAPHORE_TYPE_KHR as u64, CL_SEMAPHORE_TYPE_BINARY_KHR as u64];

pub(crate) fn suite() -> Suite {
    let groups = [
        signals::tests(),
        each_command::tests(),
        queries::tests(),
        errors::tests(),
        external::tests(),
        external_memory::tests(),
    ];
    Suite::new("semaphores", groups.into_iter().flatten()).known_defects(include_str!("known_defects.yaml"))
}

/// A test that needs binary semaphores. Only a device that lists no type of semaphore may lack them,
/// so one that refuses to list them is tested.
fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, body)
        .needs(Need::Functions(EXTENSION))
        .needs_that(|device| only_if(!matches!(device.semaphore_types(), Ok([])), "a type of semaphore"))
        .hazardous()
}

fn binary(context: &Context) -> Result<Semaphore, CallError> {
    context.semaphore(Some(&BINARY), None)
}

/// Enqueues a signal and flushes it, so that a wait on another queue can end.
fn signal(queue: Queue<'_>, semaphores: &[&Semaphore]) -> Result<(), CallError> {
    queue.signal_semaphores(semaphores, &[], None)?;
    queue.flush()
}

fn wait(queue: Queue<'_>, semaphores: &[&Semaphore]) -> Result<(), CallError> {
    queue.wait_semaphores(semaphores, &[], None)
}

/// The context's queue, whose commands are waited for by their events.
fn at_once(context: &Context) -> Queue<'_> {
    context.queue().waiting(Wait::Event)
}

/// A sub-case, so that a wrong payload does not leave a signal without its wait.
fn expect_payload(cx: &TestContext, when: &str, semaphore: &Semaphore, expected: u64) {
    cx.case(format_args!("CL_SEMAPHORE_PAYLOAD_KHR {when}"), || {
        cx.expect_eq("", expected, semaphore.scalar(CL_SEMAPHORE_PAYLOAD_KHR)?)
    });
}
