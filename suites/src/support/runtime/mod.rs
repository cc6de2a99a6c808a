//! What the suites of the host API share: `api_errors`, `events`, `objects`, `programs` and `images`.

pub mod answers;
pub mod callback_log;
pub mod feature;
pub mod words;

use clproof_harness::cl::Version;
use clproof_harness::{Check, Failure, Kind, TestContext};
use std::fmt::Display;

/// Whether the device has this version of OpenCL or a later one.
pub fn at_least(cx: &TestContext, major: u32, minor: u32) -> Check<bool> {
    Ok(cx.device().version()? >= Version(major, minor))
}

/// Checks something that the driver reported or did, where no single value is right.
pub fn expect_that(cx: &TestContext, holds: bool, expected: impl Display, actual: impl Display) -> Check {
    cx.ensure(holds, || Failure::new(Kind::WrongFact, expected, actual))
}

/// The minor versions of SPIR-V 1 in a `CL_DEVICE_IL_VERSION`.
pub fn spirv_minors(il_version: &str) -> Vec<u8> {
    il_version.split_whitespace().filter_map(|name| name.strip_prefix("SPIR-V_1.")?.parse().ok()).collect()
}
