//! What a recorded launch captures: its ranges, and the kernel's arguments at that moment.

use super::dispatch::{Bench, Dispatch, FIRST, SECOND, launch_test};
use super::needs::CAPTURES;
use super::{flagged, run};
use crate::support::runtime::Convention;
use clproof_harness::{Check, Test};

const CAPTURE: &str = "cl_khr_command_buffer, clCommandNDRangeKernelKHR: a command captures the kernel's state, and later changes to the kernel do not reach it";

pub fn tests() -> Vec<Test> {
    let ranges = "cl_khr_command_buffer, clCommandNDRangeKernelKHR: the ranges mean what they do in clEnqueueNDRangeKernel";
    vec![
        launch_test("launch::ranges", ranges, keeps_its_ranges),
        launch_test("capture::later_arguments", CAPTURE, |bench| captures(bench, ignores_later_arguments)),
        launch_test("capture::one_kernel_twice", CAPTURE, |bench| captures(bench, captures_each_time)),
        launch_test("capture::kernel_is_left_alone", CAPTURE, leaves_the_kernel_alone)
            .needs_that(|device| CAPTURES.require(device)),
    ]
}

fn keeps_its_ranges(bench: &Bench) -> Check {
    let free = Dispatch { offset: None, local: None, input: None, ..SECOND };
    for (dispatch, dimensions) in [(FIRST, 1), (FIRST, 2), (FIRST, 3), (free, 1), (free, 3)] {
        let dispatch @ Dispatch { offset, global, local, .. } = Dispatch { dimensions, ..dispatch };
        bench.cx.case(
            format_args!("{dimensions} dimensions of offset {offset:?} global {global:?} local {local:?}"),
            || {
                let mut commands = flagged(bench.cx, &bench.queue, 0)?;
                bench.record(&mut commands, dispatch)?;
                commands.finalize()?;
                (1..=2)
                    .try_for_each(|run| bench.expect_run(format_args!("run {run}"), &commands, &[dispatch]))
            },
        );
    }
    Ok(())
}

/// Before the rule was written down, breaking it is only a warning.
fn captures(bench: &Bench, check: fn(&Bench) -> Check) -> Check {
    if CAPTURES.holds(bench.cx.capabilities())? {
        return check(bench);
    }
    Convention::new("before version 0.9.2, the extension does not say when arguments are read")
        .check(bench.cx, || check(bench));
    Ok(())
}

fn ignores_later_arguments(bench: &Bench) -> Check {
    let mut commands = flagged(bench.cx, &bench.queue, 0)?;
    bench.record(&mut commands, FIRST)?;
    bench.kernel.set_args(&bench.args(SECOND))?;
    commands.finalize()?;
    bench.expect_run("clSetKernelArg before finalizing", &commands, &[FIRST])?;
    bench.kernel.set_args(&bench.args(Dispatch { salt: 3, ..SECOND }))?;
    bench.expect_run("clSetKernelArg between runs", &commands, &[FIRST])
}

fn captures_each_time(bench: &Bench) -> Check {
    let (mut both, mut other) = (flagged(bench.cx, &bench.queue, 0)?, flagged(bench.cx, &bench.queue, 0)?);
    let third = Dispatch { salt: 3, ..FIRST };
    bench.record(&mut both, FIRST)?;
    bench.record(&mut other, third)?;
    bench.record(&mut both, SECOND)?;
    both.finalize()?;
    other.finalize()?;
    bench.expect_run("two launches in one command buffer", &both, &[FIRST, SECOND])?;
    bench.expect_run("a launch in another that was recorded between them", &other, &[third])
}

/// An ordinary launch after a run has the arguments that were last set, and not the recorded ones.
fn leaves_the_kernel_alone(bench: &Bench) -> Check {
    let mut commands = flagged(bench.cx, &bench.queue, 0)?;
    bench.record(&mut commands, FIRST)?;
    commands.finalize()?;
    bench.kernel.set_args(&bench.args(SECOND))?;
    run(&bench.queue, &commands, 1)?;
    bench.expect_ordinary_launch("an ordinary launch after a run", SECOND)
}
