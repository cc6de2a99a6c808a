//! The speed and error of a few transforms, for plots and for comparing one night with the next.

use super::signal::Signal;
use super::{Kernels, Limits, RULE, Trial, engine, expect_none, timing};
use clproof_harness::cl::Queue;
use clproof_harness::{Check, Level, Metric, Need, Test, TestContext};
use clproof_reference::fft::{Precision, Problem};
use std::num::NonZeroUsize;

/// Each length costs a compilation.
const QUICK_LENGTHS: &[usize] = &[256, 4096];
const FULL_LENGTHS: &[usize] = &[16, 64, 256, 1024, 4096, 16384, 65536, 1 << 18];
/// The data of a batch: more than a GPU's cache, and on a processor as much as is checked in a moment.
const BYTES: usize = 64 << 20;
const BYTES_ON_A_CPU: usize = 4 << 20;
const SAMPLES: NonZeroUsize = NonZeroUsize::new(9).unwrap();

pub(super) fn tests() -> [Test; 2] {
    let test = |name, precision| {
        Test::new(name, RULE, move |cx| sweep(cx, precision)).needs(Need::NativeSpeed).alone()
    };
    [
        test("speed::single", Precision::Single),
        test("speed::double", Precision::Double).needs(Need::Fp64).level(Level::Full),
    ]
}

fn sweep(cx: &TestContext, precision: Precision) -> Check {
    let bytes = if cx.device().is_cpu()? { BYTES_ON_A_CPU } else { BYTES };
    let kernels = Kernels::suiting(cx.device())?;
    for &length in if cx.level() == Level::Quick { QUICK_LENGTHS } else { FULL_LENGTHS } {
        let batch = bytes / (2 * precision.bytes() * length);
        let problem = Problem { precision, ..Problem::new([length, 1, 1], batch) };
        let problem = problem.checked().expect("a packed problem is valid");
        let trial = Trial { problem, kernels, limits: Limits::default() };
        cx.case(trial, || time(cx, &trial));
    }
    Ok(())
}

/// A wrong transform is not timed.
fn time(cx: &TestContext, trial: &Trial) -> Check {
    let problem = &trial.problem;
    engine::require_room(cx.device(), problem, &timing::extra_buffers(problem))?;
    let (generated, buffers) = trial.prepare(cx)?;
    let enqueue = |queue: Queue<'_>, from: &[_], to: &[_]| generated.enqueue(queue, from, to);
    let input = Signal::Random.image(problem, &mut cx.rng());
    let first = buffers.run(&enqueue, &input)?;
    expect_none(cx, &generated, first.failure)?;
    let timed = timing::time(cx, problem, (&buffers, &enqueue), (&input, &first.output), SAMPLES)?;
    expect_none(cx, &generated, timed.failure)?;

    let (length, curve) = (problem.points(), format!("f{}", 8 * problem.precision.bytes()));
    let size = (2 * problem.precision.bytes() * length) as u64;
    let speed = Metric::rate(
        format!("length {length}"),
        "GFLOPS",
        timing::operations(problem) * 1e-9,
        &timed.transform,
    );
    let error = Metric::new(format!("error at length {length}"), "relative L2", first.error)
        .limited(Some(buffers.bound));
    cx.record(speed.on_curve(&curve, size));
    cx.record(error.on_curve(curve, size));
    Ok(())
}
