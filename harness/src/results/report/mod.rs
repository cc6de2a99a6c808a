//! Reporters. They see results, and know nothing of processes.

mod commands;
mod console;
mod deqp;
mod digest;
mod html;
mod junit;
mod markdown;
mod measurements;
mod nightly;
mod opening;
mod output;
mod owner;
mod summary;
mod wording;

pub use commands::{CompareOptions, ReportOptions};
pub(crate) use console::{Console, ConsoleStyle};
pub use measurements::{MeasurementFile, TransformFile};
pub(crate) use nightly::NightReport;
pub(crate) use output::{Format, check_unread, identity, same_file};
pub(crate) use owner::Reports;
pub(crate) use wording::{details, reason};
