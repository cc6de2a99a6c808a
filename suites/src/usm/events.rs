//! Commands on unified shared memory wait for their wait lists, and give events like any other.

use super::commands::any_advice;
use super::kinds::test;
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::COMMAND_TYPES;
use crate::support::shared_memory::Store;
use clproof_harness::cl::{
    CallError, Context, Event, HostMemory, Queue, SvmPointer, UnifiedMemory, UsmKind, Wait,
};
use clproof_harness::engine::Sharing;
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext, skip};
use opencl_sys::*;

/// The bytes that a command changes. A copy takes them from the bytes that follow.
pub const HALF: usize = 4096;
const PATTERN: [u8; 4] = [1, 2, 3, 4];
const EARLIER: u8 = 0x77;
const WAITING: &str = "event_wait_list: its events complete before the command runs";

/// A valid command on an allocation of twice [`HALF`] bytes.
#[derive(Clone, Copy)]
pub struct Command {
    pub name: &'static str,
    pub function: &'static str,
    pub kind: Sharing,
    pub enqueue: fn(UnifiedMemory<'_>, Queue<'_>, SvmPointer<'_>) -> Result<(), CallError>,
    command_type: u32,
    effect: fn(&mut [u8]),
}

pub const COMMANDS: [Command; 4] = [
    Command {
        name: "copy",
        function: "clEnqueueMemcpyINTEL",
        kind: Sharing::UsmDevice,
        enqueue: |usm, queue, at| usm.copy(queue, at, at.plus(HALF), HALF),
        command_type: CL_COMMAND_MEMCPY_INTEL,
        effect: |bytes| bytes.copy_within(HALF.., 0),
    },
    Command {
        name: "fill",
        function: "clEnqueueMemFillINTEL",
        kind: Sharing::UsmDevice,
        enqueue: |usm, queue, at| usm.fill(queue, at, &PATTERN, HALF),
        command_type: CL_COMMAND_MEMFILL_INTEL,
        effect: |bytes| bytes[..HALF].copy_from_slice(&PATTERN.repeat(HALF / 4)),
    },
    Command {
        name: "migrate",
        function: "clEnqueueMigrateMemINTEL",
        kind: Sharing::UsmShared,
        enqueue: |usm, queue, at| usm.migrate(queue, at, HALF, CL_MIGRATE_MEM_OBJECT_HOST),
        command_type: CL_COMMAND_MIGRATEMEM_INTEL,
        effect: |_| {},
    },
    Command {
        name: "advise",
        function: "clEnqueueMemAdviseINTEL",
        kind: Sharing::UsmShared,
        enqueue: |usm, queue, at| any_advice(usm, queue, at, HALF),
        command_type: CL_COMMAND_MEMADVISE_INTEL,
        effect: |_| {},
    },
];

impl Command {
    /// A test `group::COMMAND` of its function's `clause`.
    pub fn test(
        self,
        group: &str,
        clause: &str,
        body: impl Fn(&TestContext<'_>, Self) -> Check + Send + Sync + 'static,
    ) -> Test {
        let clause = format!("{}, {clause}", self.function);
        test(format!("{group}::{}", self.name), &clause, move |cx| body(cx, self)).needs(self.kind.need())
    }

    /// Memory for the command. A device that refuses all advice cannot be tested with that.
    pub fn store<'a>(self, cx: &'a TestContext<'a>) -> Check<Store<'a>> {
        let (usm, store) = (cx.unified_memory()?, Store::random(cx, self.kind, 2 * HALF, &mut cx.rng())?);
        if self.command_type == CL_COMMAND_MEMADVISE_INTEL {
            match (self.enqueue)(usm, cx.queue().waiting(Wait::Finish), store.at(0)) {
                Err(error) if error.code == CL_INVALID_VALUE => {
                    return skip(
                        "the device refuses the advice that was tried, and the extension defines none",
                    );
                }
                result => result?,
            }
        }
        Ok(store)
    }

    fn event(self, cx: &TestContext<'_>, queue: Queue<'_>, store: &Store<'_>) -> Check<Event> {
        let usm = cx.unified_memory()?;
        Ok(queue.event_of(|queue| (self.enqueue)(usm, queue, store.at(0)))?)
    }
}

pub fn tests() -> Vec<Test> {
    let of = |command: Command| {
        [
            command.test("event", "event: it identifies the command", event),
            command.test("wait_list", WAITING, |cx, command| wait_list(cx, command, 0)),
            command
                .test("out_of_order", WAITING, |cx, command| {
                    wait_list(cx, command, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
                })
                .needs(Need::OutOfOrder),
            command.test(
                "in_order",
                "and OpenCL API, Execution Model: an in-order queue runs commands in turn",
                in_order,
            ),
        ]
    };
    let blocking = [
        test(
            "blocking::waits",
            "clEnqueueMemcpyINTEL: a blocking copy returns once it is complete",
            blocking,
        ),
        test(
            "blocking::failed_event",
            "clEnqueueMemcpyINTEL: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
            failed_event,
        )
        .hazardous(),
    ];
    COMMANDS.into_iter().flat_map(of).chain(blocking).collect()
}

fn event(cx: &TestContext<'_>, command: Command) -> Check {
    let (store, queue) = (command.store(cx)?, cx.profiling_queue()?);
    let event = command.event(cx, queue, &store)?;
    event.wait()?;
    expect_complete(cx, "after the wait", &event)?;
    let answers = Answers::of(cx, &event);
    answers.named(named!(CL_EVENT_COMMAND_TYPE), COMMAND_TYPES, command.command_type);
    answers.handles(named!(CL_EVENT_COMMAND_QUEUE), "its queue", &[queue.address()]);
    answers.handles(named!(CL_EVENT_CONTEXT), "its context", &[cx.address()]);
    let times = event.timestamps()?;
    let is_in_order = [times.queued, times.submit, times.start, times.end].is_sorted();
    expect_that(
        cx,
        is_in_order,
        "times of queueing, submission, start and end in that order",
        format_args!("{times:?}"),
    )
}

/// Enqueues a fill of the whole store, which the command must follow. It leaves other bytes if it comes first.
fn earlier_fill(cx: &TestContext<'_>, queue: Queue<'_>, store: &mut Store<'_>) -> Check<Event> {
    let usm = cx.unified_memory()?;
    store.expected[HALF / 2..].fill(EARLIER);
    Ok(queue.event_of(|queue| usm.fill(queue, store.at(HALF / 2), &[EARLIER], 3 * HALF / 2))?)
}

/// The command waits for a fill in another queue, whichever place that has in the list.
fn wait_list(cx: &TestContext<'_>, command: Command, properties: u64) -> Check {
    let (own, done) = (cx.create_queue(properties)?, cx.user_event()?);
    done.complete()?;
    for (place, length) in [(0, 1), (0, 3), (1, 3), (2, 3)] {
        cx.case(format_args!("event {place} of {length} is held back"), || {
            let (mut store, gate) = (command.store(cx)?, cx.user_event()?);
            let earlier = earlier_fill(cx, cx.queue().after(&[&gate]), &mut store)?;
            let mut list = vec![&*done; length];
            list[place] = &earlier;
            let event = command.event(cx, own.queue().after(&list), &store)?;
            (command.effect)(&mut store.expected);
            open_during(cx, &gate, &[&event], || {
                cx.queue().flush()?;
                Ok(event.wait()?)
            })?;
            store.verify("the memory")
        });
    }
    Ok(())
}

fn in_order(cx: &TestContext<'_>, command: Command) -> Check {
    let (mut store, gate) = (command.store(cx)?, cx.user_event()?);
    earlier_fill(cx, cx.queue().after(&[&gate]), &mut store)?;
    let event = command.event(cx, cx.queue(), &store)?;
    (command.effect)(&mut store.expected);
    open_during(cx, &gate, &[&event], || Ok(event.wait()?))?;
    store.verify("the memory")
}

fn blocking(cx: &TestContext<'_>) -> Check {
    let (usm, mut rng) = (cx.unified_memory()?, cx.rng());
    let (device, system) = (Sharing::UsmDevice, Sharing::UsmSystem);
    for (name, from, to) in [
        ("to the host", device, system),
        ("from the host", system, device),
        ("on the device", device, device),
    ] {
        cx.case(name, || {
            let (source, gate) = (Store::random(cx, from, HALF, &mut rng)?, cx.user_event()?);
            let mut target = Store::random(cx, to, HALF, &mut rng)?;
            target.expect(0, &source.expected);
            let seen = open_during(cx, &gate, &[], || {
                usm.copy(cx.queue().after(&[&gate]), target.at(0), source.at(0), HALF)?;
                // The source is the program's again.
                if from == system {
                    source.at(0).write(&[EARLIER; HALF]);
                }
                Ok((to == system).then(|| target.at(0).read(HALF)))
            })?;
            seen.map_or(Ok(()), |seen| {
                cx.expect_bytes("once the call has returned", &target.expected, &seen)
            })?;
            target.verify("the target")
        });
    }
    Ok(())
}

/// A failed event may leave its context unusable, so the test has one of its own.
fn failed_event(cx: &TestContext<'_>) -> Check {
    let context = Context::new(*cx.device())?;
    let (usm, failed, host) =
        (context.unified_memory()?, context.user_event()?, HostMemory::new(&[0; HALF], 0));
    let memory = usm.allocate(UsmKind::Device, None, HALF, 0)?;
    failed.set(-1)?;
    let copied = usm.copy(context.queue().after(&[&failed]), memory.start(), (&host).into(), HALF);
    cx.expect_error(copied, &[CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST]).harms(Harm::WrongFact)
}
