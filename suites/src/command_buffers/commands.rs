//! Each command alone in a command buffer.

use super::kinds::{CommandKind, KINDS, Memory};
use super::scene::{Scene, operands};
use super::{flagged, queue_with, run, test};
use clproof_harness::{Check, Test, TestContext};

pub fn tests() -> Vec<Test> {
    let each = |kind: &'static CommandKind| {
        kind.memories.iter().map(move |&memory| {
            let rule = format!(
                "cl_khr_command_buffer, {}: the command does what its clEnqueue function does, in each run and only then",
                kind.function
            );
            test(format!("{}::{}", kind.name, memory.name()), &rule, move |cx| runs_twice(cx, kind, memory))
                .needs_that(move |device| kind.needs(memory, device))
        })
    };
    KINDS.iter().flat_map(each).collect()
}

/// Memory changes before each run, so a command that kept its source's bytes or ran only once shows.
fn runs_twice(cx: &TestContext, kind: &CommandKind, memory: Memory) -> Check {
    let (mut scene, queue) = (Scene::new(cx), queue_with(cx, 0)?);
    for op in (kind.examples)(&mut scene, memory)? {
        cx.case(operands(op), || {
            let (step, mut commands) = (scene.step(op), flagged(cx, &queue, 0)?);
            scene.refresh()?;
            scene.record(&mut commands, step, &[])?;
            commands.finalize()?;
            queue.queue().finish()?;
            scene.verify("before any run")?;
            (1..=2).try_for_each(|turn| {
                scene.refresh()?;
                run(&queue, &commands, turn)?;
                scene.apply(&[step]);
                scene.verify(format_args!("run {turn}"))
            })
        });
    }
    Ok(())
}
