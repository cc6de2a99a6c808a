//! References to a command buffer, and those that it holds.

use super::counter::{Counter, RUN, counter_test};
use super::enqueue::start;
use super::{flagged, needs, queue_with, run, test};
use crate::support::runtime::callback_log::CallbackLog;
use crate::support::runtime::gate::open_during;
use crate::support::runtime::words::{FACTOR, SIZE, WORDS, advanced, expect_words, guarded, noise};
use clproof_harness::cl::{Arg, Command, Query, Recording, Wait};
use clproof_harness::{Check, Test, TestContext};
use clproof_kernels::runtime::ADVANCE;
use opencl_sys::CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR;

pub fn tests() -> Vec<Test> {
    let counted = "cl_khr_command_buffer, clRetainCommandBufferKHR and clReleaseCommandBufferKHR: each changes the reference count by one";
    let pending = "cl_khr_command_buffer, clReleaseCommandBufferKHR: a command buffer is deleted only once it has finished running";
    let holds = "cl_khr_command_buffer, Command-Buffers: a command buffer holds a reference to its queue, and to the memory objects and kernels of its commands, until it is deleted";
    vec![
        counter_test("lifetime::retain", counted, counts_references),
        counter_test("lifetime::released_while_pending", pending, finishes_after_its_release),
        counter_test("lifetime::queue", holds, holds_its_queue)
            .needs_that(|device| needs::RETAINS_QUEUES.require(device)),
        counter_test("lifetime::kernel", holds, holds_its_kernel),
        test("lifetime::buffer", holds, holds_its_buffer),
    ]
}

fn counts_references(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, 0)?);
    let first = counter.commands(&queue, 0)?;
    cx.expect_eq(
        "the count of a new command buffer",
        1_u32,
        first.scalar(CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR)?,
    )?;
    let second = first.retain()?;
    cx.expect_eq("the count after a retain", 2_u32, first.scalar(CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR)?)?;
    drop(first);
    cx.expect_eq("the count after a release", 1_u32, second.scalar(CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR)?)?;
    run(&queue, &second, 1)?;
    counter.expect("a run through the reference that is left", &[RUN])
}

fn finishes_after_its_release(cx: &TestContext) -> Check {
    let (counter, queue) = (Counter::new(cx)?, queue_with(cx, 0)?);
    let (commands, gate) = (counter.commands(&queue, 0)?, cx.user_event()?);
    let event = start(queue.queue(), &commands, &[&gate])?;
    // The gate opens in any case, so a release that waits for the run does not hang.
    open_during(cx, &gate, &[&event], || {
        drop(commands);
        Ok(event.wait()?)
    })?;
    counter.expect("a run whose command buffer was released before it started", &[RUN])
}

fn holds_its_queue(cx: &TestContext) -> Check {
    let counter = Counter::new(cx)?;
    let commands = counter.commands(&queue_with(cx, 0)?, 0)?;
    cx.queue().waiting(Wait::Event).enqueue_command_buffer_to(&[], &commands, None)?;
    counter.expect("a run on a queue that the program has released", &[RUN])
}

fn holds_its_kernel(cx: &TestContext) -> Check {
    let (queue, from, to) = (queue_with(cx, 0)?, guarded(cx, &noise(1))?, guarded(cx, &noise(2))?);
    let (mut commands, kernel) = (flagged(cx, &queue, 0)?, cx.build(ADVANCE, "")?.kernel("advance")?);
    kernel.set_args(&[(&from).into(), (&to).into(), Arg::value(RUN)])?;
    commands.record(
        Command::Launch { kernel: &kernel, offset: None, global: &[WORDS], local: None },
        Recording::default(),
    )?;
    drop(kernel);
    commands.finalize()?;
    run(&queue, &commands, 1)?;
    expect_words(
        cx,
        "a launch whose kernel and program were released",
        &advanced(&noise(1), FACTOR, RUN),
        &to,
    )
}

fn holds_its_buffer(cx: &TestContext) -> Check {
    let (queue, log) = (queue_with(cx, 0)?, CallbackLog::default());
    let (from, between, to) = (guarded(cx, &noise(1))?, guarded(cx, &noise(2))?, guarded(cx, &noise(3))?);
    let mut commands = flagged(cx, &queue, 0)?;
    let first = commands
        .record(Command::Copy { from: (&from, 0), to: (&between, 0), size: SIZE }, Recording::default())?;
    let second = Command::Copy { from: (&between, 0), to: (&to, 0), size: SIZE };
    commands.record(second, Recording { after: &[first], ..Default::default() })?;
    commands.finalize()?;
    [from, between].into_iter().try_for_each(|buffer| buffer.on_destruction(log.callback(1)))?;
    for turn in 1..=2 {
        log.expect_none(cx, "for a released buffer that a recorded copy uses")?;
        run(&queue, &commands, turn)?;
        expect_words(cx, "copies from buffers that were released", &noise(1), &to)?;
    }
    drop((commands, queue));
    log.expect_count(cx, "the buffers that are deleted with the command buffer", 2)
}
