//! What a launch left in its outputs, and the verdicts on it.

use super::Launch;
use super::launch::{GUARD, POISON};
use clproof_harness::{Check, Failure, Kind};
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use std::fmt::Display;

/// A finished launch. Every check of a kernel's results ends in [`ensure`](Self::ensure).
pub struct Outcome<'a> {
    launch: Launch<'a>,
    range: NdRange,
    outputs: Vec<(&'static str, Vec<u8>)>,
}

impl<'a> Outcome<'a> {
    pub(super) fn new(
        launch: Launch<'a>,
        range: NdRange,
        outputs: Vec<(&'static str, Vec<u8>)>,
    ) -> Check<Self> {
        let outcome = Self { launch, range, outputs };
        for (name, bytes) in &outcome.outputs {
            let intact = bytes[bytes.len() - GUARD..].iter().all(|&byte| byte == POISON);
            outcome.ensure(intact, || {
                let Self { launch, range, .. } = &outcome;
                let failure =
                    Failure::new(Kind::WrongData, format!("no write past the end of {name}"), "one")
                        .input(format_args!("the kernel {}, {range}", launch.name));
                launch.built.cx.reproducible(failure, || launch.reproducer(range))
            })?;
        }
        Ok(outcome)
    }

    /// `count` values of an output, from the one at `first`.
    pub fn values(&self, output: &str, scalar: Scalar, first: usize, count: usize) -> Vec<u64> {
        let (_, bytes) =
            self.outputs.iter().find(|(name, _)| *name == output).expect("the launch has that output");
        bytes[first * scalar.size()..][..count * scalar.size()]
            .chunks(scalar.size())
            .map(|bytes| scalar.load(bytes))
            .collect()
    }

    /// Checks the values of an output from the one at `first`. `None` stands for any value, and
    /// `place` words an index into `expected`.
    pub fn expect<E: Copy + Into<Option<u64>>, P: Display>(
        &self,
        output: &str,
        scalar: Scalar,
        first: usize,
        expected: &[E],
        place: impl FnOnce(usize) -> P,
    ) -> Check {
        let actual = self.values(output, scalar, first, expected.len());
        let wrong: Vec<_> = (expected.iter().enumerate())
            .filter_map(|(at, &value)| {
                value.into().filter(|&value| value != actual[at]).map(|value| (at, value))
            })
            .collect();
        self.ensure(wrong.is_empty(), || {
            let (at, value) = wrong[0];
            let actual = format!("{:#x} ({} of {} values wrong)", actual[at], wrong.len(), expected.len());
            let failure = Failure::new(Kind::WrongData, format!("{value:#x}"), actual).input(place(at));
            self.reproducible(failure, output, scalar, first + at, value)
        })
    }

    /// Gives a failure the reproducer that expects `value` as the output's value at `index`.
    pub fn reproducible(
        &self,
        failure: Failure,
        output: &str,
        scalar: Scalar,
        index: usize,
        value: u64,
    ) -> Failure {
        self.launch.built.cx.reproducible(failure, || {
            let (argument, offset) = (self.launch.index_of(output), index * scalar.size());
            self.launch.reproducer(&self.range).expecting(
                argument,
                offset,
                &scalar.to_string(),
                &[(value, value)],
            )
        })
    }

    /// Checks something of the outputs, for rules that allow more than one result.
    pub fn ensure(&self, holds: bool, failure: impl FnOnce() -> Failure) -> Check {
        self.launch.built.cx.ensure(holds, failure)
    }
}
