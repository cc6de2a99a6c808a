//! What the suites of the host API share: `api_errors`, `endurance`, `events`, `objects`, `programs` and `images`.

pub mod answers;
pub mod callback_log;
pub mod commands;
pub mod gate;
pub mod header_folder;
pub mod names;
pub mod pairs;
pub mod revision;
pub mod threads;
pub mod wait_lists;
pub mod words;

use clproof_harness::cl::{BareContext, CallError};
use clproof_harness::{Check, Failure, Kind, Stop, Test, TestContext, skip};
use std::cell::Cell;
use std::fmt::Display;

/// A query, property or type that the registry gives to nobody.
pub const UNASSIGNED: u32 = 0x7fff_0001;

/// A context of the test's device that no other test shares.
pub fn new_context(cx: &TestContext) -> Result<BareContext, CallError> {
    BareContext::new(&[*cx.device()], Some(&cx.device().platform().as_property()))
}

/// Skips unless `holds`.
pub fn only_if(holds: bool, need: &str) -> Check {
    if holds { Ok(()) } else { skip(format!("needs {need}")) }
}

/// Checks something that the driver reported or did, where no single value is right.
pub fn expect_that(cx: &TestContext, holds: bool, expected: impl Display, actual: impl Display) -> Check {
    cx.ensure(holds, || Failure::new(Kind::WrongFact, expected, actual))
}

/// The test of a call with a handle of the wrong kind, such as an image for a buffer. A driver need
/// check only for NULL and may crash on anything else, so the call is never made.
pub fn wrong_kind(name: impl Into<String>) -> Test {
    let leave_out = || skip("a driver need not notice a handle of the wrong kind");
    let rule = "OpenCL API, Glossary, Valid Object: of invalid objects, only NULL has a prescribed outcome";
    Test::new(name, rule, move |_| leave_out()).needs_that(move |_| leave_out())
}

/// Something that programs rely on, though the specification does not plainly demand it.
/// The first check of it that fails is a warning, and no check of it fails the test.
pub struct Convention {
    /// What the specification leaves open.
    leeway: &'static str,
    has_warned: Cell<bool>,
}

impl Convention {
    pub fn new(leeway: &'static str) -> Self {
        Self { leeway, has_warned: Cell::new(false) }
    }

    pub fn check(&self, cx: &TestContext, check: impl FnOnce() -> Check) {
        if !self.has_warned.get()
            && let Err(Stop::Fail(failure)) = check()
        {
            self.has_warned.set(true);
            cx.warn(format_args!("{failure}; {}", self.leeway));
        }
    }
}
