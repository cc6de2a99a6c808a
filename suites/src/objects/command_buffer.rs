//! The life of a command buffer: recorded, finalized, enqueued and released.

use crate::support::runtime::words::{FACTOR, SIZE, WORDS};
use crate::support::runtime::words::{advance_kernel, advanced, expect_words, guarded, noise};
use clproof_harness::cl::{Arg, Query, Wait};
use clproof_harness::{Check, Need, Test, TestContext};
use opencl_sys::CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR;

pub fn tests() -> Vec<Test> {
    let rule = "cl_khr_command_buffer: recorded commands run each time that they are enqueued, and only then";
    let test = Test::new("command_buffer::replays", rule, replays);
    vec![test.needs(Need::Functions("cl_khr_command_buffer")).needs(Need::Compiler)]
}

/// A launch and a copy feed each other, so each run leaves other words than the run before.
fn replays(cx: &TestContext) -> Check {
    const SALT: u32 = 9;
    let own = cx.create_queue(cx.device().scalar(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR)?)?;
    let mut expected = noise(1);
    let (kernel, state, next) = (advance_kernel(cx)?, guarded(cx, &expected)?, guarded(cx, &noise(2))?);

    let mut commands = cx.command_buffer(&own)?;
    let args = [(&state).into(), (&next).into(), Arg::value(SALT)];
    let launched = commands.launch(&kernel, &args, &[WORDS], &[])?;
    // The offsets differ from each other and from 0, so that no argument can pass for another.
    commands.copy(&next, 8, &state, 4, SIZE - 8, &[launched])?;
    commands.finalize()?;
    own.queue().finish()?;
    expect_words(cx, "before the first run", &expected, &state)?;

    for (run, wait) in [("first", Wait::Event), ("second", Wait::Finish)] {
        own.queue().waiting(wait).enqueue_command_buffer(&commands)?;
        let computed = advanced(&expected, FACTOR, SALT);
        expected[1..WORDS - 1].copy_from_slice(&computed[2..]);
        expect_words(cx, format_args!("the {run} run's launch"), &computed, &next)?;
        expect_words(cx, format_args!("the {run} run's copy"), &expected, &state)?;
    }
    Ok(())
}
