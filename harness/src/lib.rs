//! Devices, safe OpenCL calls, workers and reports for clproof. It knows no suite.
//!
//! A suite's author needs [`Suite`], [`Test`], [`TestContext`] and [`cl`]:
//!
//! ```
//! use clproof_harness::{Check, Need, Suite, Test, TestContext};
//! use opencl_sys::{CL_INVALID_OPERATION, CL_MEM_HOST_WRITE_ONLY};
//!
//! fn refuses_reads(cx: &TestContext) -> Check {
//!     let buffer = cx.buffer(CL_MEM_HOST_WRITE_ONLY, 4096)?;
//!     cx.expect_refusal(|| cx.queue().read_all(&buffer), &[CL_INVALID_OPERATION])
//! }
//!
//! let rule = "OpenCL API, clEnqueueReadBuffer: the host cannot read a buffer that it may only write";
//! let test = Test::new("host_write_only::refuses_reads", rule, refuses_reads).needs(Need::Version(1, 2));
//! let suite = Suite::new("example", [test]);
//! ```
//!
//! A program calls [`serve_if_worker`] first, then [`run_tests`]. A subcommand picks devices with
//! [`Selection`] and has a [`Job`] run on them by [`Target::run`].

pub mod cl;
pub mod engine;

mod device;
mod error;
mod formats;
mod host;
mod results;
mod run;
mod suite;
mod text;

#[doc(hidden)]
pub use device::ImageType;
pub use device::{Capabilities, CommandBufferClaims, DeviceFacts, NearDevice, Need};
pub use engine::Reproducer;
pub use error::Error;
#[doc(hidden)]
pub use formats::yaml_tests;
#[doc(hidden)]
pub use host::Holdings;
pub use host::{free_host_memory, resident_memory};
#[doc(hidden)]
pub use results::report::TransformFile;
pub use results::report::{CompareOptions, MeasurementFile, ReportOptions};
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use run::parse_as;
#[doc(hidden)]
pub use run::{
    BURN_ERRORS, BurnOptions, DiagnoseOptions, FuzzOptions, NightlyOptions, RecordOptions,
    parse_command_line, print, supervise,
};
pub use run::{Invocation, Selection, Session, Target, TestOptions, run_tests, serve_if_worker};
pub use suite::{Better, Clock, Metric, Timing, measure, measure_on_host, size_for, stopwatch};
#[doc(hidden)]
pub use suite::{Care, Search, Sensors, median_and_spread};
pub use suite::{Check, Failure, Harm, Harms, Job, Kind, Level, Stop, Suite, Test, TestContext, skip};
pub use suite::{Elapsed, across_a_pause, eventually, settle, timer_disagreement};
#[doc(hidden)]
pub use text::typed_file::read_binary_file;
pub use text::typed_file::read_typed_file;
pub use text::{byte_size, printable};

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
