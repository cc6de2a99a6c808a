//! The options of `clproof record`.

use crate::text::size;
use std::ffi::OsString;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Run an application, and store its launches as tests
#[derive(Debug, Clone, clap::Parser)]
pub struct RecordOptions {
    /// The folder for the tests, which must be new or empty
    #[arg(long, short, value_name = "DIR")]
    pub(super) output: PathBuf,
    /// Store only the launches of kernels with this name, in which * stands for any text; repeatable
    #[arg(long, value_name = "NAME")]
    pub(super) kernel: Vec<String>,
    /// Store only the launches with these numbers, which count from 1: such as 7, 100..200, 100.. or ..20
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub(super) launches: Option<RangeInclusive<u64>>,
    /// Store only the first N of each kernel's launches
    #[arg(long, value_name = "N")]
    pub(super) each: Option<NonZeroU64>,
    /// Stop storing launches when the folder would grow past this size
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "2GiB")]
    pub(super) max_size: u64,
    /// Give the application this driver library or .icd file and no other
    #[arg(long, value_name = "PATH")]
    pub(super) driver: Option<PathBuf>,
    /// The application and its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    pub(super) command: Vec<OsString>,
}

fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let number =
        |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = number(first, 1).zip(number(last, u64::MAX)).map(|(first, last)| first..=last);
    let is_sound =
        |range: &RangeInclusive<u64>| *range.start() > 0 && !range.is_empty() && !text.trim().is_empty();
    range
        .filter(is_sound)
        .ok_or_else(|| "give numbers from 1 up, such as 7, 100..200, 100.. or ..20".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_its_ends_and_may_leave_them_open() {
        let good = ["7", "2..5", "3..", "..4"].map(|text| range(text).unwrap());
        assert_eq!(good, [7..=7, 2..=5, 3..=u64::MAX, 1..=4]);
        assert!(["", "0", "5..2", "1-3", "-1"].iter().all(|text| range(text).is_err()));
    }
}
