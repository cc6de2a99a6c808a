//! What launches left in their objects, for a reference on the host to judge.

use super::values::{POINTER, Part, Values};
use super::{Execution, Scalar};
use crate::{Check, Failure, Kind, Stop};
use std::fmt::Display;
use std::ops::Index;

/// The named objects of a launch that has ended. Index it by name.
pub struct Outcome<'a>(pub(super) Vec<(String, Output<'a>)>);

impl<'a> Index<&str> for Outcome<'a> {
    type Output = Output<'a>;

    fn index(&self, name: &str) -> &Output<'a> {
        &self.0.iter().find(|(own, _)| own == name).expect("the launch has that output").1
    }
}

/// What an object held after some steps. Its checks give a failure the reproducer of those steps.
pub struct Output<'a> {
    pub(super) execution: Execution<'a>,
    pub(super) object: usize,
    pub(super) steps: usize,
    pub(super) bytes: Vec<u8>,
}

impl Output<'_> {
    /// All of it, without the guard.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bits of `count` values, from the one at `first`.
    pub fn values(&self, scalar: Scalar, first: usize, count: usize) -> Vec<u64> {
        let bytes = &self.bytes[first * scalar.size()..][..count * scalar.size()];
        bytes.chunks(scalar.size()).map(|bytes| scalar.load(bytes)).collect()
    }

    /// Checks the bits of the values from the one at `first`. `None` stands for any value, and `place`
    /// words an index into `expected`.
    pub fn expect<E: Copy + Into<Option<u64>>, P: Display>(
        &self,
        scalar: Scalar,
        first: usize,
        expected: &[E],
        place: impl FnOnce(usize) -> P,
    ) -> Check {
        self.expect_each(scalar, first, expected, Box::new(|at| place(at).to_string()))
    }

    fn expect_each<E: Copy + Into<Option<u64>>>(
        &self,
        scalar: Scalar,
        first: usize,
        expected: &[E],
        place: Box<dyn FnOnce(usize) -> String + '_>,
    ) -> Check {
        let actual = self.values(scalar, first, expected.len());
        let differing =
            |(at, &value): (usize, &E)| Some((at, value.into().filter(|&value| value != actual[at])?));
        let wrong: Vec<_> = expected.iter().enumerate().filter_map(differing).collect();
        self.execution.cx().ensure(wrong.is_empty(), || {
            let (at, value) = wrong[0];
            let actual = format!("{:#x} ({} of {} values wrong)", actual[at], wrong.len(), expected.len());
            let failure = Failure::new(Kind::WrongData, format!("{value:#x}"), actual).input(place(at));
            self.reproducible(failure, scalar, first + at, &[(value, value)])
        })
    }

    /// Checks every byte, as [`TestContext::expect_bytes`](crate::TestContext::expect_bytes) does.
    pub fn expect_bytes(&self, what: impl Display, expected: &[u8]) -> Check {
        let first_wrong =
            || expected.iter().zip(&self.bytes).position(|(expected, actual)| expected != actual);
        self.execution.cx().expect_bytes(what, expected, &self.bytes).map_err(|stop| {
            match (stop, first_wrong()) {
                (Stop::Fail(failure), Some(at)) => {
                    self.expecting(*failure, self.part_at(at, expected)).into()
                }
                (stop, _) => stop,
            }
        })
    }

    /// The expected byte at `at`, or the address that it belongs to, which is another in each run.
    fn part_at(&self, at: usize, expected: &[u8]) -> Part {
        let word = at - at % POINTER.size();
        let byte = || Part::single(Scalar::U8, at, Values::List(vec![expected[at].into()]));
        self.execution.pointer(word, &expected[word..]).unwrap_or_else(byte)
    }

    /// Gives a failure the reproducer which expects the value at `index` to lie in one of `spans`,
    /// each the bits of its least and its greatest value. A NaN stands for every NaN.
    pub fn reproducible(
        &self,
        failure: Failure,
        scalar: Scalar,
        index: usize,
        spans: &[(u64, u64)],
    ) -> Failure {
        self.expecting(
            failure,
            Part::single(scalar, index * scalar.size(), Values::Choices(vec![spans.to_vec()])),
        )
    }

    fn expecting(&self, failure: Failure, part: Part) -> Failure {
        let reproducer =
            || self.execution.reproducer(self.steps, self.steps, Some((self.object, Some(part))));
        self.execution.cx().reproducible(failure, reproducer)
    }
}
