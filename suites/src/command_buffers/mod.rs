//! `cl_khr_command_buffer` and its mutable dispatch: commands that are recorded once and run many times.

mod commands;
mod counter;
mod dispatch;
mod enqueue;
mod errors;
mod kernel_features;
mod kinds;
mod launches;
mod lifetime;
mod needs;
mod order;
mod queries;
mod recording_errors;
mod scene;
mod sequences;
mod update_errors;
mod updates;

use clproof_harness::cl::{CallError, CommandBuffer, OwnQueue, Wait};
use clproof_harness::{Check, Need, Suite, Test, TestContext};
use opencl_sys::CL_COMMAND_BUFFER_FLAGS_KHR;

pub(crate) fn suite() -> Suite {
    let groups = [
        commands::tests(),
        launches::tests(),
        kernel_features::tests(),
        order::tests(),
        sequences::tests(),
        enqueue::tests(),
        lifetime::tests(),
        queries::tests(),
        errors::tests(),
        recording_errors::tests(),
        updates::tests(),
        update_errors::tests(),
    ];
    Suite::new("command_buffers", groups.into_iter().flatten())
        .known_defects(include_str!("known_defects.yaml"))
}

/// A test that needs command buffers in a known version. One that fails may leave commands pending for ever.
fn test(
    name: impl Into<String>,
    rule: &str,
    body: impl Fn(&TestContext) -> Check + Send + Sync + 'static,
) -> Test {
    Test::new(name, rule, body).needs(Need::Functions(needs::BASE)).hazardous()
}

/// A queue with `properties`, and those that the device requires for command buffers.
fn queue_with(cx: &TestContext, properties: u64) -> Result<OwnQueue, CallError> {
    cx.create_queue(properties | cx.capabilities().command_buffers()?.required_queue_properties)
}

/// A command buffer with these `CL_COMMAND_BUFFER_FLAGS_KHR`, or with no properties for 0.
fn flagged<'a>(cx: &TestContext, queue: &OwnQueue, flags: u64) -> Result<CommandBuffer<'a>, CallError> {
    let properties = [CL_COMMAND_BUFFER_FLAGS_KHR, flags];
    cx.create_command_buffer(&[queue.queue()], (flags != 0).then_some(&properties), None)
}

/// Enqueues a command buffer and waits for it. Runs take turns to wait by `clFinish` and by the event.
fn run(queue: &OwnQueue, commands: &CommandBuffer<'_>, turn: u32) -> Result<(), CallError> {
    let wait = if turn.is_multiple_of(2) { Wait::Event } else { Wait::Finish };
    queue.queue().waiting(wait).enqueue_command_buffer(commands)
}
