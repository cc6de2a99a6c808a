//! The status of events, and the calls that wait for them.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::{COMMAND_TYPES, STATUSES, status_name};
use crate::support::runtime::words::{Churn, SIZE, expect_words, guarded, noise};
use bytemuck::cast_slice;
use clproof_harness::cl::{Buffer, CallError, Context, Event, Queue, RectSide};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext, eventually};
use opencl_sys::*;

/// A call that blocks, and gives the buffer's bytes.
type Blocking = fn(Queue, &Buffer) -> Result<Vec<u8>, CallError>;

const BLOCKING: [(&str, &str, Blocking); 3] = [
    ("read", "clEnqueueReadBuffer", |queue, buffer| {
        let mut bytes = vec![0xa5; SIZE];
        queue.read(buffer, 0, &mut bytes).map(|()| bytes)
    }),
    ("read_rect", "clEnqueueReadBufferRect", |queue, buffer| {
        let (mut bytes, side) = (vec![0xa5; SIZE], RectSide::default());
        queue.read_rect(buffer, side, &mut bytes, side, [SIZE, 1, 1]).map(|()| bytes)
    }),
    ("map", "clEnqueueMapBuffer", |queue, buffer| Ok(queue.map(buffer, CL_MAP_READ, 0, SIZE)?.read())),
];

pub fn tests() -> Vec<Test> {
    let flush = "OpenCL API, clFlush: flushed commands are issued to the device";
    let mut tests = vec![
        Test::new("status::user_event", "OpenCL API, clCreateUserEvent and clGetEventInfo", user_event),
        Test::new(
            "status::only_advances",
            "OpenCL API, Event Objects: a status goes from CL_QUEUED to CL_COMPLETE",
            only_advances,
        )
        .needs(Need::Compiler),
        Test::new(
            "status::released_early",
            "OpenCL API, clReleaseEvent: an event lives while commands need it",
            released_early,
        ),
        Test::new(
            "wait::finish",
            "OpenCL API, clFinish: it blocks until all of the queue's commands are complete",
            finish,
        ),
        Test::new(
            "wait::events",
            "OpenCL API, clWaitForEvents: it blocks until every event is complete",
            wait_for_events,
        ),
        Test::new("flush::explicit", flush, |cx| flushed(cx, false)),
        Test::new("flush::by_release", "OpenCL API, clReleaseCommandQueue: it flushes the queue", |cx| {
            flushed(cx, true)
        }),
    ];
    for (name, call, blocking) in BLOCKING {
        let rule = format!(
            "OpenCL API, {call}: a blocking call returns once its wait list and the command are complete"
        );
        tests.push(Test::new(format!("wait::{name}"), rule, move |cx| blocks(cx, blocking)));
    }
    let failed = |name: &str, call: &str, wait: fn(&Context, &Event) -> Result<(), CallError>| {
        let rule = format!(
            "OpenCL API, {call}: to wait for a failed event is CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"
        );
        Test::new(format!("failed_event::{name}"), rule, move |cx| after_failed_event(cx, wait)).hazardous()
    };
    tests.push(failed("wait", "clWaitForEvents", |_, event| event.wait()));
    tests.push(failed("read", "clEnqueueReadBuffer", |context, event| {
        context.queue().after(&[event]).read_all(&guarded(context, &noise(1))?).map(drop)
    }));
    tests.into_iter().map(|test| test.needs(Need::Version(1, 1))).collect()
}

fn user_event(cx: &TestContext) -> Check {
    let event = cx.user_event()?;
    let answers = Answers::of(cx, &*event);
    answers.named(named!(CL_EVENT_COMMAND_EXECUTION_STATUS), STATUSES, CL_SUBMITTED);
    answers.named(named!(CL_EVENT_COMMAND_TYPE), COMMAND_TYPES, CL_COMMAND_USER);
    answers.handles(named!(CL_EVENT_COMMAND_QUEUE), "NULL", &[0]);
    answers.handles(named!(CL_EVENT_CONTEXT), "its context", &[cx.address()]);
    open_during(cx, &event, &[&event], || Ok(event.wait()?))?;
    expect_complete(cx, "after clSetUserEventStatus", &event)
}

fn only_advances(cx: &TestContext) -> Check {
    let (churn, own) = (Churn::new(cx)?, cx.create_queue(0)?);
    let events =
        (0..8).map(|_| own.queue().event_of(|queue| churn.launch(queue))).collect::<Result<Vec<_>, _>>()?;
    let mut latest = [CL_QUEUED; 8];
    let mut look = || {
        for (event, latest) in events.iter().zip(&mut latest) {
            let status = event.status()?;
            let expected = format!("{} or a later status", status_name(*latest));
            expect_that(cx, (CL_COMPLETE..=*latest).contains(&status), expected, status_name(status))?;
            *latest = status;
        }
        Ok(latest == [CL_COMPLETE; 8])
    };
    look()?;
    own.queue().flush()?;
    // A slow device need not be done by the end of this.
    eventually(&mut look)?;
    events[7].wait()?;
    look()?;
    events.iter().try_for_each(|event| expect_complete(cx, "once a later command of the queue is", event))
}

fn released_early(cx: &TestContext) -> Check {
    let (a, b, c) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, guarded(cx, &noise(3))?);
    let (own, other) = (cx.create_queue(0)?, cx.create_queue(0)?);
    let gate = cx.user_event()?;
    let first = other.queue().after(&[&gate]).event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    let second = own.queue().after(&[&first]).event_of(|queue| queue.copy(&b, 0, &c, 0, SIZE))?;
    drop(first);
    // These would take the place of an event that was freed.
    (0..8).try_for_each(|_| cx.user_event()?.complete())?;
    open_during(cx, &gate, &[&second], || {
        other.queue().flush()?;
        Ok(second.wait()?)
    })?;
    expect_words(cx, "a copy that waited for a released event", &noise(1), &c)
}

/// The held command is the first, the last, or one between.
fn finish(cx: &TestContext) -> Check {
    let mut modes = vec![("in order", 0)];
    if cx.has(Need::OutOfOrder)? {
        modes.push(("out of order", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    }
    for (mode, properties) in modes {
        for place in 0..3 {
            cx.case(format_args!("{mode}, command {place} of 3 held"), || {
                let own = cx.create_queue(properties)?;
                three_writes(cx, [own.queue(); 3], place, |_| own.queue().finish())
            });
        }
    }
    Ok(())
}

fn wait_for_events(cx: &TestContext) -> Check {
    let own = [cx.create_queue(0)?, cx.create_queue(0)?, cx.create_queue(0)?];
    for place in 0..3 {
        cx.case(format_args!("three queues, event {place} of 3 held"), || {
            three_writes(cx, own.each_ref().map(|own| own.queue()), place, Event::wait_all)
        });
    }
    Ok(())
}

fn three_writes(
    cx: &TestContext,
    queues: [Queue; 3],
    held: usize,
    wait: impl FnOnce(&[&Event]) -> Result<(), CallError>,
) -> Check {
    let buffers = [guarded(cx, &noise(1))?, guarded(cx, &noise(1))?, guarded(cx, &noise(1))?];
    let (gate, mut events) = (cx.user_event()?, Vec::new());
    for (place, (queue, buffer)) in queues.iter().zip(&buffers).enumerate() {
        let list = if place == held { vec![&*gate] } else { Vec::new() };
        events.push(queue.after(&list).event_of(|queue| queue.write(buffer, 0, cast_slice(&noise(2))))?);
    }
    let events: Vec<_> = events.iter().collect();
    open_during(cx, &gate, &[events[held]], || {
        wait(&events)?;
        events.iter().try_for_each(|event| expect_complete(cx, "after the wait", event))
    })?;
    buffers.iter().try_for_each(|buffer| expect_words(cx, "a written buffer", &noise(2), buffer))
}

fn blocks(cx: &TestContext, blocking: Blocking) -> Check {
    for (name, listed) in [("behind a held command", false), ("waiting for another queue's command", true)] {
        cx.case(name, || {
            let buffer = guarded(cx, &noise(1))?;
            let (own, other) = (cx.create_queue(0)?, cx.create_queue(0)?);
            let (first, gate) = (if listed { other.queue() } else { own.queue() }, cx.user_event()?);
            let held =
                first.after(&[&gate]).event_of(|queue| queue.write(&buffer, 0, cast_slice(&noise(2))))?;
            let list = if listed { vec![&held] } else { Vec::new() };
            let bytes = open_during(cx, &gate, &[&held], || {
                other.queue().flush()?;
                Ok(blocking(own.queue().after(&list), &buffer)?)
            })?;
            cx.expect_bytes("the bytes", cast_slice(&noise(2)), &bytes)
        });
    }
    Ok(())
}

fn flushed(cx: &TestContext, by_release: bool) -> Check {
    let (a, b, own) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, cx.create_queue(0)?);
    let event = own.queue().event_of(|queue| queue.copy(&a, 0, &b, 0, SIZE))?;
    if by_release {
        own.release_unfinished()
    } else {
        own.queue().flush()?
    }
    eventually(|| Ok(event.status()? <= CL_COMPLETE))?;
    expect_complete(cx, "with no call that waits", &event)?;
    event.wait()?;
    expect_words(cx, "the copy", &noise(1), &b)
}

fn after_failed_event(cx: &TestContext, wait: fn(&Context, &Event) -> Result<(), CallError>) -> Check {
    let context = Context::new(*cx.device())?;
    let failed = context.user_event()?;
    failed.set(CL_OUT_OF_RESOURCES)?;
    cx.doing("waiting for a user event that has failed");
    cx.expect_error(wait(&context, &failed), &[CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST])
        .harms(Harm::WrongFact)
}
