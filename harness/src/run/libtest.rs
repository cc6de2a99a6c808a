//! Printing in libtest's formats, which editors and test runners read.

use super::TestOptions;
use crate::Error;
use crate::host::{shortage, streams, system};
use crate::results::record::{Record, Status};
use crate::results::report::{details, reason};
use libtest_mimic::{Arguments, ColorSetting, Completion, Failed, Trial};
use std::io::{self, IsTerminal, Read};

pub(super) type Outcome = Result<Completion, Failed>;

pub(super) fn outcome(record: &Record) -> Outcome {
    match record.status {
        Status::Pass | Status::Warn => Ok(Completion::Completed),
        Status::Skip | Status::NotRun | Status::KnownDefect => Ok(Completion::ignored_with(reason(record))),
        Status::Fail | Status::Crash | Status::Timeout => Err(details(record).into()),
    }
}

/// Lists the trials, or prints their outcomes in their order, while `beside` runs.
pub(super) fn print(
    options: &TestOptions,
    ignored: bool,
    trials: Vec<Trial>,
    beside: impl FnOnce(),
) -> Result<(), Error> {
    let is_coloured = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let color = options.color.filter(|&color| color != ColorSetting::Auto);
    // libtest-mimic panics where it cannot write, so it gets a pipe that is always read, where a pipe has a path.
    let print = || {
        let (mut reader, writer) = io::pipe()?;
        let arguments = Arguments {
            list: options.list,
            format: options.format,
            ignored,
            color: color.or(is_coloured.then_some(ColorSetting::Always)),
            logfile: system::path_of(&writer),
            test_threads: Some(1),
            ..Arguments::default()
        };
        std::thread::scope(|scope| {
            std::thread::Builder::new().spawn_scoped(scope, move || {
                let mut block = [0; 1 << 14];
                while let Ok(length @ 1..) = reader.read(&mut block) {
                    streams::print(&block[..length]);
                }
            })?;
            // Its conclusion holds only counts; the reports have the records.
            let conclude = move || drop((libtest_mimic::run(&arguments, trials), writer));
            std::thread::Builder::new().spawn_scoped(scope, conclude).map(|_| beside())
        })
    };
    print().map_err(|error| Error::Usage(format!("cannot print: {}", shortage::explain(&error))))
}
