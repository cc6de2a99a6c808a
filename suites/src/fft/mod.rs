//! Generated Fourier transforms against a more precise reference. They use registers, local memory,
//! barriers, vectors and the optimiser as real programs do.

mod checker;
mod engine;
mod job;
mod npy;
mod sampling;
mod signal;
mod speed;
mod timing;

pub use crate::compat::fft_options::{Engine, Kernels, ProblemOptions, Request};
pub use job::Report;

use crate::compat::fft_options::parse_problem;
use checker::ProblemBuffers;
use clproof_harness::{Check, Failure, Kind, Level, Metric, Need, Suite, Test, TestContext, skip};
use clproof_kernels::fft::Target;
use clproof_reference::fft::{Direction, Image, Precision, Problem, Side};
use engine::Generated;
use rand::RngExt;
use serde::Deserialize;
use signal::Signal;
use std::fmt;

const RULE: &str = "OpenCL C, Relative Error as ULPs: addition and multiplication are correctly rounded, so a \
                    transform's relative L2 error stays within C epsilon sqrt(log2 M); OpenCL API, Memory Model: \
                    a kernel changes only what it writes";
/// An interpreter gets at most this many points in a transform, and this many in a batch.
const SIMULATED_POINTS: [usize; 2] = [1 << 14, 1 << 12];
const LENGTHS_PER_TEST: usize = 16;
const PROBLEMS_PER_TEST: usize = 20;

/// A row of `cases.yaml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    options: String,
    kernels: Vec<Kernels>,
    #[serde(default)]
    limits: Limits,
    #[cfg_attr(not(test), expect(dead_code, reason = "a real device may need another method"))]
    method: Option<String>,
    #[serde(default)]
    round_trip: bool,
    level: Option<Level>,
    #[serde(default)]
    alone: bool,
}

/// Less than the device offers, which makes short transforms take the paths of long ones.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limits {
    group_size: Option<usize>,
    local_bytes: Option<usize>,
    slice_bytes: Option<usize>,
}

impl Limits {
    fn narrow(self, target: Target) -> Target {
        Target {
            group_size: target.group_size.min(self.group_size.unwrap_or(usize::MAX)),
            local_bytes: target.local_bytes.min(self.local_bytes.unwrap_or(usize::MAX)),
            slice_bytes: self.slice_bytes.unwrap_or(target.slice_bytes),
            ..target
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = ["work-items", "bytes of local memory", "bytes a slice"];
        let limits = [self.group_size, self.local_bytes, self.slice_bytes].into_iter().zip(units);
        limits
            .filter_map(|(limit, unit)| Some((limit?, unit)))
            .try_for_each(|(limit, unit)| write!(f, ", {limit} {unit}"))
    }
}

fn cases() -> Vec<Case> {
    serde_yaml::from_str(include_str!("cases.yaml")).expect("cases.yaml is well formed")
}

pub(crate) fn suite() -> Suite {
    let listed = cases().into_iter().map(|case| {
        let problem = parse_problem(&case.options).unwrap_or_else(|error| panic!("{}: {error}", case.name));
        let test = Test::new(&case.name, RULE, move |cx| {
            for &kernels in &case.kernels {
                Trial { problem, kernels, limits: case.limits }.run(cx, case.round_trip);
            }
            Ok(())
        });
        let test = if let Some(level) = case.level { test.level(level).slow() } else { test };
        let test = if case.alone { test.alone() } else { test };
        let test = if problem.points() > SIMULATED_POINTS[0] { test.needs(Need::NativeSpeed) } else { test };
        if problem.precision == Precision::Double { test.needs(Need::Fp64) } else { test }
    });
    let sample = Test::new("random::sample", RULE, |cx| random_problems(cx, 2));
    let random = (0..500).step_by(PROBLEMS_PER_TEST).map(|first| {
        let name = format!("random::problems_{:03}_to_{:03}", first + 1, first + PROBLEMS_PER_TEST);
        Test::new(name, RULE, |cx| random_problems(cx, PROBLEMS_PER_TEST))
    });
    let lengths = (1..=512).step_by(LENGTHS_PER_TEST).map(|first| {
        let name = format!("every_length::from_{first:03}_to_{:03}", first + LENGTHS_PER_TEST - 1);
        Test::new(name, RULE, move |cx| every_length(cx, first))
    });
    let tests = listed
        .chain([sample])
        .chain(speed::tests())
        .chain(lengths.chain(random).map(|test| test.level(Level::Full)));
    Suite::new("fft", tests.map(|test| test.needs(Need::Compiler)))
        .known_defects(include_str!("known_defects.yaml"))
        .job(&job::JOB)
}

/// Each problem runs on the kind of kernel that suits the device, and a third on the other kind too.
fn random_problems(cx: &TestContext, count: usize) -> Check {
    let (mut rng, double) = (cx.rng(), cx.has(Need::Fp64)?);
    let suiting = Kernels::suiting(cx.device())?;
    for _ in 0..count {
        let (problem, limits, both) =
            (sampling::problem(&mut rng, double), sampling::limits(&mut rng), rng.random_ratio(1, 3));
        for kernels in
            [Kernels::Groups, Kernels::Vectors].into_iter().filter(|&kernels| both || kernels == suiting)
        {
            Trial { problem, kernels, limits }.run(cx, false);
        }
    }
    Ok(())
}

fn every_length(cx: &TestContext, first: usize) -> Check {
    for length in first..first + LENGTHS_PER_TEST {
        let problem = Problem::new([length, 1, 1], 19).checked().expect("a packed problem is valid");
        for kernels in [Kernels::Groups, Kernels::Vectors] {
            Trial { problem, kernels, limits: Limits::default() }.run(cx, false);
        }
    }
    Ok(())
}

/// One problem on one kind of kernel.
#[derive(Clone, Copy)]
struct Trial {
    problem: Problem,
    kernels: Kernels,
    limits: Limits,
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} --kernels {}{}",
            self.problem,
            format!("{:?}", self.kernels).to_lowercase(),
            self.limits
        )
    }
}

impl Trial {
    fn run(mut self, cx: &TestContext, round_trip: bool) {
        let (simulated, points) = (cx.device().is_simulator().unwrap_or(false), self.problem.points());
        if simulated {
            self.problem.batch = self.problem.batch.min(SIMULATED_POINTS[1].div_ceil(points));
        }
        cx.case(self, || {
            if simulated && points > SIMULATED_POINTS[0] {
                return skip(format!("{points} points take too long on an interpreter"));
            }
            let (generated, buffers) = self.prepare(cx)?;
            let mut rng = cx.rng();
            for signal in [Signal::Random, Signal::Impulse, Signal::Tone] {
                let input = signal.image(&self.problem, &mut rng);
                let passed = cx.case(signal.name(), || {
                    let outcome =
                        buffers.run(&|queue, from, to| generated.enqueue(queue, from, to), &input)?;
                    if signal == Signal::Random && outcome.error.is_finite() {
                        let error = Metric::new(format!("error of {self}"), "relative L2", outcome.error);
                        cx.record(error.limited(Some(buffers.bound)));
                    }
                    expect_none(cx, &generated, outcome.failure)?;
                    if signal == Signal::Random && round_trip {
                        self.back(cx, &input, &outcome.output)
                    } else {
                        Ok(())
                    }
                });
                if !passed {
                    break;
                }
            }
            Ok(())
        });
    }

    fn prepare<'a>(&'a self, cx: &'a TestContext) -> Check<(Generated, ProblemBuffers<'a>)> {
        engine::require_room(cx.device(), &self.problem, &[])?;
        let target = self.limits.narrow(self.kernels.target(cx.device())?);
        Ok((Generated::new(cx, &self.problem, target, |_| Ok(()))?, ProblemBuffers::new(cx, &self.problem)?))
    }

    /// Transforming `output` back gives `input` again, within the bound of a single transform.
    fn back(self, cx: &TestContext, input: &Image, output: &Image) -> Check {
        let there = self.problem;
        let direction =
            if there.direction == Direction::Forward { Direction::Backward } else { Direction::Forward };
        let back = Self {
            problem: Problem { input: there.output, output: there.input, direction, ..there },
            ..self
        };
        cx.case("there and back", || {
            let (generated, buffers) = back.prepare(cx)?;
            let outcome = buffers.run(&|queue, from, to| generated.enqueue(queue, from, to), output)?;
            expect_none(cx, &generated, outcome.failure)?;
            let (mut signal, mut noise) = (0.0, 0.0);
            for at in (0..there.batch).flat_map(|batch| there.indices(Side::Input, batch)) {
                let (start, end) =
                    (input.get(&there, Side::Input, at), outcome.output.get(&there, Side::Input, at));
                (signal, noise) = (signal + start.norm_sqr(), noise + (end - start).norm_sqr());
            }
            let error = (noise / signal).sqrt();
            cx.record(
                Metric::new(format!("round-trip error of {self}"), "relative L2", error)
                    .limited(Some(buffers.bound)),
            );
            cx.ensure(error <= buffers.bound, || {
                Failure::new(
                    Kind::WrongData,
                    format!("the input within {:.2e}", buffers.bound),
                    format!("{error:.2e}"),
                )
            })
        });
        Ok(())
    }
}

/// A failure ends with how the kernels work, which is what a driver's author needs to know first.
fn expect_none(cx: &TestContext, generated: &Generated, failure: Option<Failure>) -> Check {
    cx.ensure(failure.is_none(), || {
        let mut failure = failure.expect("it is asked for only if there is one");
        let passes: Vec<_> = generated.plan.launches.iter().map(|launch| launch.summary.as_str()).collect();
        failure.actual += &format!(" (passes: {})", passes.join("; "));
        failure
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use clproof_kernels::fft::{Plan, Style};

    #[test]
    fn each_case_takes_its_method() {
        for Case { name, options, kernels, limits, method, .. } in cases() {
            let Some(method) = method else { continue };
            let style =
                if kernels[0] == Kernels::Groups { Style::Groups } else { Style::Vectors { bytes: 32 } };
            let gpu = Target {
                style,
                group_size: 256,
                local_bytes: 49_088,
                slice_bytes: 1 << 30,
                pair_batches: true,
            };
            let plan = Plan::new(&parse_problem(&options).unwrap(), &limits.narrow(gpu));
            let passes: Vec<_> = plan.launches.iter().map(|launch| launch.summary.as_str()).collect();
            let text = format!("passes {}, slices {}; {}", passes.len(), plan.slices, passes.join("; "));
            let rest =
                method.split(" ... ").try_fold(text.as_str(), |rest, part| Some(rest.split_once(part)?.1));
            assert!(rest.is_some(), "{name} should have `{method}`, but has `{text}`");
        }
    }
}
