//! What holds for the event of every kind of command.

use super::profiling::{expect_between, expect_in_order, resolution, slack};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::commands::fixture::CommandFixture;
use crate::support::runtime::commands::store::Medium;
use crate::support::runtime::commands::{COMMANDS, Command, Kind};
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::expect_named;
use crate::support::runtime::names::{COMMAND_TYPES, STATUSES, status_name};
use crate::support::runtime::words::Churn;
use crate::support::runtime::{Convention, expect_that};
use clproof_harness::cl::{Context, Event, Queue, UserEvent, Wait};
use clproof_harness::{Check, Level, Need, Test, TestContext, eventually};
use opencl_sys::*;

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for command in COMMANDS {
        let held = "a command runs only once its wait list, and on an in-order queue every earlier command, is complete";
        tests.push(command.test("held_back", held, held_back).chatty());
        tests.push(
            command
                .test("info", "clGetEventInfo describes the command, and its callback is called", info)
                .chatty(),
        );
        let stamps = "a complete command of a profiling queue has its timestamps, in order";
        tests.push(command.test("timestamps", stamps, timestamps).chatty());
        let ended = "a user event that a command waits on may be given a negative status, and the command then does not run";
        // Each needs a context of its own. To free SVM would need a queue that may be gone, and images add nothing.
        let level =
            if matches!(command.kind, Kind::Read | Kind::Kernel) { Level::Quick } else { Level::Full };
        if command.kind.media() == [Medium::Buffer; 2] {
            tests.push(command.test("terminated", ended, terminated).level(level).hazardous());
        }
    }
    tests
}

/// What keeps the command from running.
#[derive(Clone, Copy)]
enum Hold {
    /// The user event itself is in its wait list.
    UserEvent,
    /// A held command of another queue is, with so many complete events before and after it.
    OtherQueue(usize, usize),
    /// A held command of the same queue is.
    SameQueue,
    /// It has no wait list, and follows a held command.
    Predecessor,
    /// The same, but that command uses other memory.
    Stranger,
}

const IN_ORDER: [(&str, Hold); 7] = [
    ("waiting for a user event", Hold::UserEvent),
    ("behind a held command", Hold::Predecessor),
    ("behind a held command on other memory", Hold::Stranger),
    ("waiting for another queue's command", Hold::OtherQueue(0, 0)),
    ("waiting for another queue's command, the first of 3 events", Hold::OtherQueue(0, 2)),
    ("waiting for another queue's command, the second of 3 events", Hold::OtherQueue(1, 1)),
    ("waiting for another queue's command, the last of 300 events", Hold::OtherQueue(299, 0)),
];

const OUT_OF_ORDER: [(&str, Hold); 3] = [
    ("waiting for a user event", Hold::UserEvent),
    ("waiting for a command of its own queue", Hold::SameQueue),
    ("waiting for another queue's command, the second of 3 events", Hold::OtherQueue(1, 1)),
];

fn held_back(cx: &TestContext, command: Command) -> Check {
    let (own, other) = (cx.create_queue(0)?, cx.create_queue(0)?);
    // An idle command that is complete too early shows only while the writes before it are still to come.
    let delay = (command.kind.is_idle() && cx.has(Need::Compiler)?).then(|| Churn::new(cx)).transpose()?;
    let fixture = || Check::Ok(CommandFixture::new(cx, command)?.delayed_by(delay.as_ref()));
    // Some drivers compile at the first launch, and would seem to wait meanwhile.
    cx.case("behind a command that is not held", || run_freely(cx, &fixture()?, own.queue()));
    for (name, hold) in IN_ORDER {
        cx.case(name, || run_held(cx, &fixture()?, own.queue(), other.queue(), hold));
    }
    if cx.has(Need::OutOfOrder)? {
        let own = cx.create_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)?;
        for (name, hold) in OUT_OF_ORDER {
            cx.case(format_args!("out of order, {name}"), || {
                run_held(cx, &fixture()?, own.queue(), other.queue(), hold)
            });
        }
    }
    Ok(())
}

fn run_freely(cx: &TestContext, fixture: &CommandFixture, queue: Queue) -> Check {
    let prepared = fixture.prepare(queue)?;
    fixture.produce(queue)?;
    let sent = fixture.send(queue, prepared)?;
    sent.event.wait()?;
    let checked = sent.verify(cx);
    queue.finish()?;
    checked
}

fn run_held(cx: &TestContext, fixture: &CommandFixture, queue: Queue, other: Queue, hold: Hold) -> Check {
    let prepared = fixture.prepare(queue)?;
    let (before, after) = if let Hold::OtherQueue(before, after) = hold { (before, after) } else { (0, 0) };
    let complete = (0..before + after).map(|_| cx.user_event()).collect::<Result<Vec<_>, _>>()?;
    complete.iter().try_for_each(UserEvent::complete)?;

    let unrelated = cx.buffer(0, 4)?;
    let gate = cx.user_event()?;
    let producer = match hold {
        Hold::UserEvent | Hold::Stranger => {
            fixture.produce(other).and_then(|event| other.finish().map(|()| event))?
        }
        Hold::OtherQueue(..) => fixture.produce(other.after(&[&gate]))?,
        Hold::SameQueue | Hold::Predecessor => fixture.produce(queue.after(&[&gate]))?,
    };
    let mut list: Vec<&Event> = complete.iter().map(|event| &**event).collect();
    match hold {
        Hold::UserEvent => list.push(&gate),
        Hold::OtherQueue(..) | Hold::SameQueue => list.insert(before, &producer),
        Hold::Predecessor => {}
        Hold::Stranger => queue.after(&[&gate]).waiting(Wait::Later).write(&unrelated, 0, &[0; 4])?,
    }
    let sent = fixture.send(queue.after(&list), prepared)?;
    let checked = open_during(cx, &gate, &[&sent.event], || {
        other.flush()?;
        queue.flush()?;
        Ok(sent.event.wait()?)
    });
    let checked = checked.and_then(|()| expect_complete(cx, "after clWaitForEvents", &sent.event));
    let checked = checked.and_then(|()| sent.verify(cx));
    other.finish()?;
    queue.finish()?;
    checked
}

fn info(cx: &TestContext, command: Command) -> Check {
    let (own, log) = (cx.create_queue(0)?, CallbackLog::default());
    let (queue, fixture) = (own.queue(), CommandFixture::new(cx, command)?);
    let prepared = fixture.prepare(queue)?;
    fixture.produce(queue)?;
    let sent = fixture.send(queue, prepared)?;
    sent.event.on_status(CL_COMPLETE, log.callback(0))?;
    queue.finish()?;
    let answers = Answers::of(cx, &sent.event);
    answers.named(named!(CL_EVENT_COMMAND_EXECUTION_STATUS), STATUSES, CL_COMPLETE);
    answers.named(named!(CL_EVENT_COMMAND_TYPE), COMMAND_TYPES, command.command_type);
    answers.handles(named!(CL_EVENT_COMMAND_QUEUE), "its queue", &[queue.address()]);
    answers.handles(named!(CL_EVENT_CONTEXT), "its context", &[cx.address()]);
    cx.case("the callback for CL_COMPLETE", || {
        let calls = log.expect_each(cx, &[0], sent.event.address())?;
        expect_named(
            cx,
            STATUSES,
            "event_command_status",
            CL_COMPLETE,
            calls[0].1.status.unwrap_or(CL_QUEUED),
        )
    });
    sent.verify(cx)?;
    Ok(queue.finish()?)
}

fn timestamps(cx: &TestContext, command: Command) -> Check {
    let queue = cx.profiling_queue()?;
    let marked = || queue.marker()?.timestamps().map(|stamps| stamps.end);
    let (before, fixture) = (marked()?, CommandFixture::new(cx, command)?);
    let prepared = fixture.prepare(queue)?;
    let producer = fixture.produce(queue)?;
    let sent = fixture.send(queue, prepared)?;
    let event = sent.event.retain()?;
    // Whether the data are there when the event is complete is for `held_back` to say.
    queue.finish()?;
    sent.verify(cx)?;
    let after = marked()?;
    let (earlier, own) = (producer.timestamps()?, expect_in_order(cx, &event)?);
    cx.case("between two markers", || {
        expect_between(cx, "START", [before, own.start, after], slack(cx)?)?;
        expect_between(cx, "END", [before, own.end, after], slack(cx)?)
    });
    let excess = earlier.end.saturating_sub(own.end);
    let expected = "an end no earlier than that of the command before";
    expect_that(cx, excess <= resolution(cx)?, expected, format!("{}, {excess} ns earlier", own.end))
}

/// Once a command is terminated, what the calls on its context answer is implementation-defined.
fn terminated(cx: &TestContext, command: Command) -> Check {
    let context = Context::new(*cx.device())?;
    let (queue, fixture) = (context.queue(), CommandFixture::new(&context, command)?);
    let prepared = fixture.prepare(queue)?;
    let gate = context.user_event()?;
    let list = [&*gate];
    let sent = fixture.send(queue.after(&list), prepared)?;
    gate.set(CL_OUT_OF_RESOURCES)?;
    let usual = Convention::new("after a termination, the calls on its context are implementation-defined");
    cx.doing("waiting for the terminated command");
    usual.check(cx, || {
        let status = gate.status()?;
        let expected = format!("{} for the user event", status_name(CL_OUT_OF_RESOURCES));
        expect_that(cx, status == CL_OUT_OF_RESOURCES, expected, status_name(status))
    });
    let _ = queue.flush();
    eventually(|| Ok(!sent.event.status().is_ok_and(|status| status > CL_COMPLETE)))?;
    usual.check(cx, || {
        let status = sent.event.status()?;
        expect_that(cx, status < 0, "a negative status", status_name(status))?;
        cx.expect_error(sent.event.wait(), &[CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST])
    });
    let untouched = fixture.expect_host(cx, false);
    // An unmap would be a command for a queue that may be gone.
    if command.kind == Kind::Map {
        std::mem::forget(sent);
    }
    untouched
}
