//! deqp-runner's `results.csv`: lines of `name,Status,seconds`, with no header and no quoting.

use crate::results::Results;
use crate::results::record::{Record, Status};
use std::io::{self, Write};

pub(super) fn write(mut file: impl Write, results: &Results) -> io::Result<()> {
    for record in results.records() {
        let (at, device) = if results.devices.len() > 1 { ("@", record.device.as_str()) } else { ("", "") };
        writeln!(file, "{}{at}{device},{},{:.3}", record.id, status(record), record.seconds)?;
    }
    // A reader of this file alone must not take part of a run for all of it.
    if results.run.problems.is_empty() {
        Ok(())
    } else {
        writeln!(file, "clproof::run::is_complete,Missing,0.000")
    }
}

fn status(record: &Record) -> &'static str {
    match record.status {
        Status::Pass if record.passed_against().is_some() => "UnexpectedImprovement(Pass)",
        Status::Warn if record.passed_against().is_some() => "UnexpectedImprovement(Warn)",
        Status::Pass => "Pass",
        Status::Warn => "Warn",
        Status::Skip => "Skip",
        Status::NotRun => "Missing",
        Status::KnownDefect if record.flaky => "KnownFlake",
        Status::KnownDefect => "ExpectedFail",
        _ if record.flaky => "Flake",
        Status::Fail => "Fail",
        Status::Crash => "Crash",
        Status::Timeout => "Timeout",
    }
}
