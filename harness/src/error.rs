//! Why a run could not be made.

use crate::host::system::DRIVER_ADVICE;
use std::process::ExitCode;

/// What stops a command, as opposed to what fails a test.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine has no OpenCL device at all.
    #[error("{0}\n{DRIVER_ADVICE}")]
    NoDevice(String),
    /// Bad arguments, no such device, no test matched, a file that cannot be written, or a limit of the host.
    #[error("{0}")]
    Usage(String),
    /// A job failed, crashed or timed out on the device.
    #[error("{0}")]
    Job(String),
}

impl Error {
    /// Prints it on standard error, and gives the exit code: 1 where the device failed, otherwise 2.
    pub fn report(&self) -> ExitCode {
        let text = crate::text::printable_lines(&self.to_string(), "  ");
        crate::host::streams::print_error(format!("error: {text}\n"));
        self.exit_code().into()
    }

    /// Runs `work`, and takes a panic in it for an error.
    pub(crate) fn of_any_panic<T>(work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            Err(Self::Usage(format!("clproof itself failed: {}", crate::text::panic_text(&*panic))))
        })
    }

    pub(crate) fn exit_code(&self) -> u8 {
        if matches!(self, Self::Job(_)) { 1 } else { 2 }
    }
}
