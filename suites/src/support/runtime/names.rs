//! Checking a value that the specification has names for.

pub use clproof_harness::cl::names::*;
use clproof_harness::{Check, Failure, Kind, TestContext};
use std::fmt::Display;

/// As `TestContext::expect_eq`, with names in a failure.
pub fn expect_named<T: Into<i128>>(
    cx: &TestContext,
    names: Names,
    what: impl Display,
    expected: T,
    actual: T,
) -> Check {
    let (expected, actual) = (expected.into(), actual.into());
    cx.ensure(expected == actual, || {
        Failure::new(Kind::WrongFact, names.of(expected), names.of(actual)).input(what)
    })
}
