//! `clEnqueueCommandBufferKHR`: its queue, wait list and event, and many runs.

use super::counter::{Counter, RUN, counter_test};
use super::{flagged, needs, queue_with, run, test};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::expect_that;
use crate::support::runtime::gate::{expect_complete, open_during};
use crate::support::runtime::names::COMMAND_TYPES;
use crate::support::runtime::words::{
    Churn, FACTOR, WORDS, advance_kernel, advanced, expect_words, guarded, mark, noise,
};
use clproof_harness::cl::{Arg, Command, CommandBuffer, Event, Query, Queue, Recording};
use clproof_harness::{Check, Level, Stop, Test, TestContext};
use opencl_sys::*;
use std::collections::HashSet;

const SIMULTANEOUS: u64 = CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR;

pub fn tests() -> Vec<Test> {
    let rule = |text: &str| format!("cl_khr_command_buffer, clEnqueueCommandBufferKHR: {text}");
    let queues = rule(
        "it runs on the queue that is given, or else on the one that was recorded to, in order with that queue's other commands",
    );
    let waits = rule("a run waits for every event of its wait list");
    let event = rule("the event identifies the run, and completes with its last command");
    let again = rule("a command buffer can be enqueued any number of times");
    let interleaved = "cl_khr_command_buffer, Command-Buffers: recording has no effect on the queue";
    let long = "cl_khr_command_buffer, Command-Buffers: each command has a sync-point of its own, and runs after those that it names";
    let simultaneous = "cl_khr_command_buffer, CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR: several runs may be unfinished at once";
    let behind = "cl_khr_command_buffer 0.9.8, Simultaneous Use: a run that depends on all unfinished ones needs no flag";
    vec![
        counter_test("enqueue::default_queue", &queues, |cx| keeps_its_place(cx, None))
            .needs_that(needs::in_order),
        counter_test("enqueue::substituted_queue", &queues, |cx| keeps_its_place(cx, Some(0)))
            .needs_that(needs::in_order),
        counter_test("enqueue::substitute_with_profiling", &queues, |cx| {
            keeps_its_place(cx, Some(CL_QUEUE_PROFILING_ENABLE))
        })
        .needs_that(needs::in_order)
        .needs_that(|device| needs::ANY_SUBSTITUTE.require(device)),
        counter_test("enqueue::while_recording", interleaved, leaves_the_queue_alone)
            .needs_that(needs::in_order),
        counter_test("enqueue::wait_list::in_order", &waits, |cx| waits_for_each(cx, 0)),
        counter_test("enqueue::wait_list::out_of_order", &waits, |cx| {
            waits_for_each(cx, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        })
        .needs_that(needs::out_of_order),
        test("enqueue::empty", &waits, waits_though_empty),
        counter_test("event::queries", &event, describes_the_run),
        counter_test("event::in_a_wait_list", &event, holds_back_other_commands),
        counter_test("event::profiling", &event, has_timestamps),
        counter_test("replay::many_runs", &again, runs_many_times).chatty(),
        test("replay::many_commands", long, holds_many_commands).chatty(),
        counter_test("replay::many_launches", long, holds_many_launches).chatty(),
        counter_test("replay::without_waiting", behind, |cx| queues_up(cx, 0))
            .needs_that(|device| needs::NO_PENDING_STATE.require(device)),
        counter_test("simultaneous::one_queue", simultaneous, |cx| queues_up(cx, SIMULTANEOUS))
            .needs_that(needs::simultaneous_use),
        counter_test("simultaneous::two_queues", simultaneous, is_pending_on_two_queues)
            .needs_that(needs::simultaneous_use),
    ]
}

/// Enqueues a run that waits for `after`, and gives its event.
pub fn start(queue: Queue<'_>, commands: &CommandBuffer<'_>, after: &[&Event]) -> Check<Event> {
    Ok(queue.after(after).event_of(|queue| queue.enqueue_command_buffer(commands))?)
}

/// A run lies between two ordinary launches, the first of which is held back. `substitute` has the properties of another queue.
fn keeps_its_place(cx: &TestContext, substitute: Option<u64>) -> Check {
    let (counter, recorded_to) = (Counter::slow(cx)?, queue_with(cx, 0)?);
    let substitute = substitute.map(|properties| queue_with(cx, properties)).transpose()?;
    let commands = counter.commands(&recorded_to, 0)?;
    let mut salts = Vec::new();
    // The run with no queue comes again, since a substitution lasts for one run only.
    for given in [None, substitute.as_ref(), None] {
        let (queue, gate) = (given.unwrap_or(&recorded_to).queue(), cx.user_event()?);
        let when = if given.is_some() { "a run on another queue" } else { "a run with NULL queues" };
        counter.advance(queue.after(&[&gate]), 1)?;
        let given = Vec::from_iter(given.map(|given| given.queue()));
        let event = queue.event_of(|queue| queue.enqueue_command_buffer_to(&given, &commands, None))?;
        counter.advance(queue, 2)?;
        open_during(cx, &gate, &[&event], || Ok(queue.finish()?)).map_err(|stop| stop.after(when))?;
        expect_complete(cx, "after clFinish", &event)?;
        salts.extend([1, RUN, 2]);
        counter.expect(format_args!("{when}, between two ordinary launches"), &salts)?;
        Answers::of(cx, &event).handles(
            named!(CL_EVENT_COMMAND_QUEUE),
            "the queue of the run",
            &[queue.address()],
        );
    }
    Ok(())
}

fn leaves_the_queue_alone(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, 0)?);
    let (ready, mut unfinished) = (counter.commands(&queue, 0)?, flagged(cx, &queue, 0)?);
    counter.record(&mut unfinished)?;
    counter.advance(queue.queue(), 1)?;
    queue.queue().finish()?;
    run(&queue, &ready, 1)?;
    counter.record(&mut unfinished)?;
    counter.expect("a launch and a run while another command buffer is recorded", &[1, RUN])?;
    unfinished.finalize()?;
    run(&queue, &unfinished, 2)?;
    counter.expect("then a run of that one", &[1, RUN, RUN, RUN])
}

fn waits_for_each(cx: &TestContext, properties: u64) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, properties)?);
    let (commands, mut salts) = (counter.commands(&queue, 0)?, Vec::new());
    for place in 0..3 {
        let (gate, done) = (cx.user_event()?, [cx.user_event()?, cx.user_event()?]);
        done.iter().try_for_each(|event| event.complete())?;
        // Only the data shows commands that start before their run's event says so.
        counter.advance(cx.queue().after(&[&gate]), 1)?;
        let (advanced, mut list) = (cx.queue().marker()?, vec![&*done[0], &*done[1]]);
        list.insert(place, &advanced);
        let event = start(queue.queue(), &commands, &list)?;
        let when = format!("entry {place} of three is held back");
        open_during(cx, &gate, &[&event], || Ok(cx.queue().flush().and_then(|()| event.wait())?))
            .map_err(|stop| stop.after(&when))?;
        salts.extend([1, RUN]);
        counter.expect(when, &salts)?;
    }
    Ok(())
}

fn waits_though_empty(cx: &TestContext) -> Check {
    let queue = queue_with(cx, 0)?;
    let mut commands = flagged(cx, &queue, 0)?;
    commands.finalize()?;
    run(&queue, &commands, 1)?;
    let gate = cx.user_event()?;
    let event = start(queue.queue(), &commands, &[&gate])?;
    open_during(cx, &gate, &[&event], || Ok(event.wait()?))
}

fn describes_the_run(cx: &TestContext) -> Check {
    let (counter, queue, log) = (Counter::new(cx)?, queue_with(cx, 0)?, CallbackLog::default());
    let (commands, gate) = (counter.commands(&queue, 0)?, cx.user_event()?);
    let event = start(queue.queue(), &commands, &[&gate])?;
    event.on_status(CL_COMPLETE, log.callback(1))?;
    log.expect_none(cx, "while the run is held back")?;
    gate.complete()?;
    event.wait()?;
    log.expect_each(cx, &[1], event.address())?;
    let answers = Answers::of(cx, &event);
    answers.named(named!(CL_EVENT_COMMAND_TYPE), COMMAND_TYPES, CL_COMMAND_COMMAND_BUFFER_KHR);
    answers.handles(named!(CL_EVENT_COMMAND_QUEUE), "its queue", &[queue.queue().address()]);
    answers.handles(named!(CL_EVENT_CONTEXT), "its context", &[cx.address()]);
    expect_complete(cx, "after clWaitForEvents", &event)
}

fn holds_back_other_commands(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::slow(cx)?, queue_with(cx, 0)?);
    let (commands, mut salts) = (counter.commands(&queue, 0)?, Vec::new());
    (1..=3).try_for_each(|turn| {
        let event = start(queue.queue(), &commands, &[])?;
        queue.queue().flush()?;
        counter.advance(cx.queue().after(&[&event]), turn)?;
        salts.extend([RUN, turn]);
        counter.expect("a launch on another queue that waits for a slow run", &salts)?;
        Ok(queue.queue().finish()?)
    })
}

fn has_timestamps(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::slow(cx)?, queue_with(cx, CL_QUEUE_PROFILING_ENABLE)?);
    let (commands, churn) = (counter.commands(&queue, 0)?, Churn::new(cx)?);
    (1..=2).try_for_each(|turn| {
        let before = queue.queue().event_of(|queue| churn.launch(queue))?;
        let event = start(queue.queue(), &commands, &[&before])?;
        queue.queue().finish()?;
        let (before, own) = (before.timestamps()?, event.timestamps()?);
        let rises = [own.queued, own.submit, own.start, own.end].is_sorted() && before.end <= own.start;
        let expected = format!("timestamps of run {turn} that rise, and a start after the command before it");
        expect_that(cx, rises, expected, format_args!("{own:?} after {before:?}"))?;
        // No device takes a step of four dependent operations in a tenth of a nanosecond.
        let (took, resolution) =
            (own.end - own.start, cx.device().scalar::<usize>(CL_DEVICE_PROFILING_TIMER_RESOLUTION)?);
        let covers = took + resolution as u64 >= counter.slow_steps() / 10;
        expect_that(
            cx,
            covers,
            "a time from start to end that covers the run's slow kernel",
            format_args!("{took} ns"),
        )
    })
}

fn runs_many_times(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, 0)?);
    let commands = counter.commands(&queue, 0)?;
    // Past the counters of 8, 10 and 16 bits.
    let runs = if cx.level() == Level::Quick { 1100 } else { 66_000 };
    for turn in 1..=runs {
        run(&queue, &commands, turn).map_err(|error| Stop::from(error).after("one of many runs"))?;
        if turn.is_power_of_two() || turn == runs {
            counter.expect(format_args!("after {turn} runs"), &vec![RUN; turn as usize])?;
        }
    }
    Ok(())
}

fn many(cx: &TestContext) -> usize {
    if cx.level() == Level::Quick { 1100 } else { 10_000 }
}

/// Each copy moves one word a place further, so the word reaches the end only if all run in order.
fn holds_many_commands(cx: &TestContext) -> Check {
    let count = many(cx);
    let is_free = needs::out_of_order(cx.capabilities()).is_ok();
    let queue = queue_with(cx, if is_free { CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE } else { 0 })?;
    let words = guarded(cx, &Vec::from_iter((0..=count).map(mark)))?;
    let (mut commands, mut points, mut last) = (flagged(cx, &queue, 0)?, HashSet::new(), None);
    for at in 0..count {
        let copy = Command::Copy { from: (&words, 4 * at), to: (&words, 4 * at + 4), size: 4 };
        last = Some(commands.record(copy, Recording { after: last.as_slice(), ..Default::default() })?);
        points.extend(last);
    }
    cx.expect_eq("the number of different sync-points", count, points.len())?;
    commands.finalize()?;
    run(&queue, &commands, 1)?;
    expect_words(cx, format_args!("a word that {count} copies pass on"), &vec![mark(0); count + 1], &words)
}

/// A launch takes more room than a copy. Each has a kernel of its own, since early versions may read arguments late.
fn holds_many_launches(cx: &TestContext) -> Check {
    let (queue, words, mut kernels) = (queue_with(cx, 0)?, guarded(cx, &noise(1))?, Vec::new());
    let (mut commands, mut expected, mut last) = (flagged(cx, &queue, 0)?, noise(1), None);
    for salt in (0..many(cx)).map(mark) {
        let kernel = advance_kernel(cx)?;
        kernel.set_args(&[(&words).into(), (&words).into(), Arg::value(salt)])?;
        let launch = Command::Launch { kernel: &kernel, offset: None, global: &[WORDS], local: None };
        last = Some(commands.record(launch, Recording { after: last.as_slice(), ..Default::default() })?);
        expected = advanced(&expected, FACTOR, salt);
        kernels.push(kernel);
    }
    commands.finalize()?;
    run(&queue, &commands, 1)?;
    expect_words(cx, format_args!("words that {} launches change in turn", kernels.len()), &expected, &words)
}

/// Eight runs are enqueued before the first can start, each behind the one before.
fn queues_up(cx: &TestContext, flags: u64) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, 0)?);
    let (commands, gate) = (counter.commands(&queue, flags)?, cx.user_event()?);
    let mut events = vec![start(queue.queue(), &commands, &[&gate])?];
    for earlier in 0..7 {
        let event = start(queue.queue(), &commands, &[&events[earlier]]);
        events.push(event.map_err(|stop| stop.after("a run behind an unfinished one"))?);
    }
    open_during(cx, &gate, &Vec::from_iter(&events), || Ok(queue.queue().finish()?))?;
    events.iter().try_for_each(|event| expect_complete(cx, "after clFinish", event))?;
    counter.expect("eight runs that were enqueued at once", &[RUN; 8])
}

/// Neither run depends on the other. The host lets them go one at a time, since they write the same words.
fn is_pending_on_two_queues(cx: &TestContext) -> Check {
    let (counter, queues) = (Counter::new(cx)?, [queue_with(cx, 0)?, queue_with(cx, 0)?]);
    let (commands, gates) =
        (counter.commands(&queues[0], SIMULTANEOUS)?, [cx.user_event()?, cx.user_event()?]);
    let first = start(queues[0].queue(), &commands, &[&gates[0]])?;
    let second = start(queues[1].queue(), &commands, &[&gates[1]])?;
    open_during(cx, &gates[0], &[&first, &second], || Ok(first.wait()?))?;
    open_during(cx, &gates[1], &[&second], || Ok(second.wait()?))?;
    counter.expect("a run on each of two queues", &[RUN; 2])
}
