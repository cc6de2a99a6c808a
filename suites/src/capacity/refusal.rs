//! The errors with which a driver may turn down a valid program.

use clproof_harness::{Check, Stop, TestContext};
use opencl_sys::*;

/// The most characters of a build log in a warning.
const MAX_QUOTED: usize = 200;

/// What a driver may answer, besides that it has run out of memory.
#[derive(Debug, Clone, Copy)]
pub(super) struct Refusal(&'static [i32]);

impl Refusal {
    /// The program keeps to the specification's limits.
    pub(super) const NONE: Self = Self(&[]);
    /// The program exceeds what every compiler must take.
    pub(super) const OF_PROGRAM: Self = Self(&[CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE]);
    /// No length is promised for options.
    pub(super) const OF_OPTIONS: Self = Self(&[CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS]);
    /// A name has more characters than a compiler must keep, so it may also have been cut.
    pub(super) const OF_NAME: Self = Self(&[CL_BUILD_PROGRAM_FAILURE, CL_INVALID_KERNEL_NAME]);

    /// Makes a warning of such a refusal, if it is clean: a kernel that faults can give the same codes,
    /// but leaves a context that takes no commands.
    pub(super) fn allow(self, cx: &TestContext<'_>, result: Check) -> Check {
        let Err(Stop::Fail(failure)) = result else { return result };
        if !failure.is_out_of_memory() && !failure.is_refusal_with(self.0) {
            return Err(Stop::Fail(failure));
        }
        let quoted: String = failure.actual.chars().take(MAX_QUOTED).collect();
        cx.ensure(cx.takes_commands(), || failure.input("it ruined the context"))?;
        cx.warn(format_args!("refused, as a driver may: {}", quoted.replace('\n', " ")));
        Ok(())
    }
}
