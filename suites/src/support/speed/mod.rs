//! What the `bandwidth` and `peak` suites share with each other and with their subcommands.

mod bench;
mod call_times;
mod launch_counter;
pub(crate) mod stream;

pub use bench::Findings;
pub(crate) use bench::{Bench, Class};
pub(crate) use call_times::{call_time, core_rate};
pub(crate) use launch_counter::LaunchCounter;
