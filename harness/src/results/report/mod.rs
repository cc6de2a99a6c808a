//! Reporters. They see results, and know nothing of processes.

mod commands;
mod console;
mod deqp;
mod digest;
mod html;
mod junit;
mod live;
mod markdown;
mod measurements;
mod opening;
mod output;
mod summary;
mod wording;

pub use commands::{CompareOptions, ReportOptions};
pub(crate) use console::ConsoleStyle;
pub(crate) use live::Reports;
pub use measurements::MeasurementFile;
pub(crate) use output::{Format, same_file};
pub(crate) use wording::{details, reason};
