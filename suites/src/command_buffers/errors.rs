//! Invalid calls that create, finalize, enqueue or query a command buffer.

use super::enqueue::start;
use super::needs::{self, only_if};
use super::{flagged, queue_with, run, test};
use crate::support::runtime::UNASSIGNED;
use crate::support::runtime::wait_lists::WAIT_LIST_FLAWS;
use crate::support::runtime::words::{SIZE, expect_words, guarded, noise};
use clproof_harness::cl::{
    Buffer, CallError, Command, CommandBuffer, Flaw, List, OwnQueue, Query, Queue, Recording,
};
use clproof_harness::{Check, Need, Stop, Test, TestContext};
use opencl_sys::*;

const CREATE: &str = "clCreateCommandBufferKHR";
const FINALIZE: &str = "clFinalizeCommandBufferKHR";
const ENQUEUE: &str = "clEnqueueCommandBufferKHR";
const FLAGS: u64 = CL_COMMAND_BUFFER_FLAGS_KHR;
const INCOMPATIBLE: i32 = CL_INCOMPATIBLE_COMMAND_QUEUE_KHR;

/// A finalized command buffer with one copy, which no refused call may run.
struct Setup<'a> {
    cx: &'a TestContext<'a>,
    commands: CommandBuffer<'a>,
    queue: OwnQueue,
    target: Buffer,
    _source: Buffer,
}

/// A name, the function, its right codes, and the call.
type Row = (&'static str, &'static str, &'static [i32], fn(&mut Setup) -> Result<(), CallError>);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("create::no_queue", CREATE, &[CL_INVALID_VALUE], |s| s.create(None, Some(Flaw::ZeroCount(List::Queues)))),
    ("create::null_queues", CREATE, &[CL_INVALID_VALUE], |s| s.create(None, Some(Flaw::NullList(List::Queues)))),
    ("create::null_queue", CREATE, &[CL_INVALID_COMMAND_QUEUE], |s| s.create(None, Some(Flaw::NullEntry(List::Queues)))),
    ("create::unknown_property", CREATE, &[CL_INVALID_VALUE, CL_INVALID_PROPERTY], |s| s.create(Some(&[UNASSIGNED as u64, 1]), None)),
    ("create::unknown_flag", CREATE, &[CL_INVALID_VALUE], |s| s.create(Some(&[FLAGS, 1 << 40]), None)),
    ("create::repeated_property", CREATE, &[CL_INVALID_VALUE], |s| s.create(Some(&[FLAGS, 0, FLAGS, 0]), None)),
    ("finalize::null", FINALIZE, &[CL_INVALID_COMMAND_BUFFER_KHR], |s| s.cx.null_command_buffer()?.finalize()),
    ("retain::null", "clRetainCommandBufferKHR", &[CL_INVALID_COMMAND_BUFFER_KHR], |s| s.cx.null_command_buffer()?.retain().map(drop)),
    ("release::null", "clReleaseCommandBufferKHR", &[CL_INVALID_COMMAND_BUFFER_KHR], |s| s.commands.release_null()),
    ("query::null", "clGetCommandBufferInfoKHR", &[CL_INVALID_COMMAND_BUFFER_KHR], |s| s.cx.null_command_buffer()?.bytes(CL_COMMAND_BUFFER_STATE_KHR).map(drop)),
    ("enqueue::null", ENQUEUE, &[CL_INVALID_COMMAND_BUFFER_KHR], |s| s.queue.queue().enqueue_command_buffer(&s.cx.null_command_buffer()?)),
    ("enqueue::not_finalized", ENQUEUE, &[CL_INVALID_OPERATION], |s| s.queue.queue().enqueue_command_buffer(&flagged(s.cx, &s.queue, 0)?)),
    ("enqueue::null_queues", ENQUEUE, &[CL_INVALID_VALUE], |s| s.enqueue(Flaw::NullList(List::Queues))),
    ("enqueue::no_queue", ENQUEUE, &[CL_INVALID_VALUE], |s| s.enqueue(Flaw::ZeroCount(List::Queues))),
    ("enqueue::null_queue", ENQUEUE, &[CL_INVALID_COMMAND_QUEUE], |s| s.enqueue(Flaw::NullEntry(List::Queues))),
    ("enqueue::two_queues", ENQUEUE, &[CL_INVALID_VALUE], |s| s.enqueue_to(&[s.queue.queue(), queue_with(s.cx, 0)?.queue()])),
    ("enqueue::foreign_event", ENQUEUE, &[CL_INVALID_CONTEXT], |s| {
        let event = s.cx.other_context()?.user_event()?;
        event.complete()?;
        s.queue.queue().after(&[&event]).enqueue_command_buffer(&s.commands)
    }),
    // Before version 0.9.7, a queue of another context was also an incompatible one.
    ("enqueue::foreign_queue", ENQUEUE, &[CL_INVALID_CONTEXT, INCOMPATIBLE], |s| {
        let required = s.cx.capabilities().command_buffers()?.required_queue_properties;
        s.enqueue_to(&[s.cx.other_context()?.create_queue(required)?.queue()])
    }),
];

/// The errors that only some devices or versions have.
#[rustfmt::skip]
const CONDITIONAL: &[(Row, needs::Needs)] = &[
    (("create::two_queues", CREATE, &[CL_INVALID_VALUE], |s| {
        s.cx.create_command_buffer(&[s.queue.queue(), queue_with(s.cx, 0)?.queue()], None, None).map(drop)
    }), |device| device.require(Need::Extension("cl_khr_command_buffer_multi_device").absent())),
    (("create::unsupported_flag", CREATE, &[CL_INVALID_PROPERTY], |s| s.create(Some(&[FLAGS, CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR]), None)), |device| {
        only_if(needs::simultaneous_use(device).is_err(), "a device without simultaneous use")?;
        // Version 0.9.8 moved the flag to mutable dispatch.
        if needs::NO_PENDING_STATE.holds(device)? { needs::updatable(device, 0) } else { Ok(()) }
    }),
    (("finalize::twice", FINALIZE, &[CL_INVALID_OPERATION], |s| s.commands.finalize()), |device| needs::FINALIZES_ONCE.require(device)),
    (("enqueue::other_properties", ENQUEUE, &[INCOMPATIBLE], |s| s.enqueue_to(&[queue_with(s.cx, CL_QUEUE_PROFILING_ENABLE)?.queue()])), |device| {
        needs::ANY_SUBSTITUTE.require_earlier(device)?;
        only_if(device.command_buffers()?.required_queue_properties & CL_QUEUE_PROFILING_ENABLE == 0, "command buffers without profiling")
    }),
    (("enqueue::unsupported_queue", ENQUEUE, &[INCOMPATIBLE], |s| s.enqueue_to(&[queue_with(s.cx, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)?.queue()])), |device| {
        device.require(Need::OutOfOrder)?;
        only_if(needs::out_of_order(device).is_err(), "out-of-order queues that cannot run command buffers")
    }),
    (("enqueue::lacking_queue", ENQUEUE, &[INCOMPATIBLE], |s| s.enqueue_to(&[s.cx.queue()])), |device| {
        only_if(device.command_buffers()?.required_queue_properties != 0, "command buffers that require queue properties")
    }),
];

pub fn tests() -> Vec<Test> {
    let of_row = |&(name, function, codes, call): &Row| refusal(name, function, codes, call);
    let wait_lists = WAIT_LIST_FLAWS.map(|(name, _, flaw)| {
        refusal(&format!("enqueue::{name}"), ENQUEUE, &[CL_INVALID_EVENT_WAIT_LIST], move |s| s.enqueue(flaw))
    });
    let pending = "cl_khr_command_buffer before 0.9.8, clEnqueueCommandBufferKHR: CL_INVALID_OPERATION for a pending command buffer without simultaneous use";
    let pending = test("errors::enqueue::pending", pending, refuses_while_pending)
        .needs_that(|device| needs::NO_PENDING_STATE.require_earlier(device));
    let conditional = CONDITIONAL.iter().map(|(row, needs)| of_row(row).needs_that(needs));
    ROWS.iter().map(of_row).chain(wait_lists).chain(conditional).chain([pending]).collect()
}

fn refusal(
    name: &str,
    function: &str,
    codes: &'static [i32],
    call: impl Fn(&mut Setup) -> Result<(), CallError> + Send + Sync + 'static,
) -> Test {
    let rule = format!("cl_khr_command_buffer, {function}: its errors");
    test(format!("errors::{name}"), &rule, move |cx| {
        let mut setup = Setup::new(cx)?;
        cx.expect_refusal(|| call(&mut setup), codes)?;
        setup.expect_unharmed()
    })
}

impl<'a> Setup<'a> {
    fn new(cx: &'a TestContext<'a>) -> Check<Self> {
        let (queue, source, target) = (queue_with(cx, 0)?, guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
        let mut commands = flagged(cx, &queue, 0)?;
        commands.record(
            Command::Copy { from: (&source, 0), to: (&target, 0), size: SIZE },
            Recording::default(),
        )?;
        commands.finalize()?;
        Ok(Self { cx, commands, queue, target, _source: source })
    }

    fn create(&self, properties: Option<&[u64]>, flaw: Option<Flaw>) -> Result<(), CallError> {
        self.cx.create_command_buffer(&[self.queue.queue()], properties, flaw).map(drop)
    }

    fn enqueue(&self, flaw: Flaw) -> Result<(), CallError> {
        let (queue, event) = (self.queue.queue(), self.cx.user_event()?);
        event.complete()?;
        queue.after(&[&event]).enqueue_command_buffer_to(&[queue], &self.commands, Some(flaw))
    }

    fn enqueue_to(&self, queues: &[Queue<'_>]) -> Result<(), CallError> {
        self.queue.queue().enqueue_command_buffer_to(queues, &self.commands, None)
    }

    fn expect_unharmed(&self) -> Check {
        self.queue.queue().finish()?;
        expect_words(self.cx, "the copy's target after the refusal", &noise(2), &self.target)?;
        run(&self.queue, &self.commands, 1)
            .map_err(|error| Stop::from(error).after("a valid run after the refusal"))?;
        expect_words(self.cx, "a valid run after the refusal", &noise(1), &self.target)
    }
}

fn refuses_while_pending(cx: &TestContext) -> Check {
    let setup = Setup::new(cx)?;
    let gate = cx.user_event()?;
    start(setup.queue.queue(), &setup.commands, &[&gate])?;
    cx.expect_refusal(|| setup.enqueue_to(&[]), &[CL_INVALID_OPERATION])
}
