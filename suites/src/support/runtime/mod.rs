//! What the suites of the host API share: `api_errors`, `events`, `objects`, `programs` and `images`.

pub mod answers;
pub mod callback_log;
pub mod words;

use clproof_harness::{Check, Failure, Kind, TestContext};
use std::fmt::Display;

/// Checks something that the driver reported or did, where no single value is right.
pub fn expect_that(cx: &TestContext, holds: bool, expected: impl Display, actual: impl Display) -> Check {
    cx.ensure(holds, || Failure::new(Kind::WrongFact, expected, actual))
}
