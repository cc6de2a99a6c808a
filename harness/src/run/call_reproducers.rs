//! `--repro` for a failure of the host API: the test runs again with a journal, and its calls become a C program.

use super::Run;
use super::kernel_tests::stem;
use super::plan::Planned;
use super::pool::{Pool, Try, Work};
use super::task_runner::Exchange;
use crate::cl::journal::{Entry, VARIABLE};
use crate::formats::calls_program;
use crate::host::{INTERRUPTED, interruption};
use crate::results::record::Record;
use crate::{Failure, Kind};
use std::io::BufRead;
use std::path::{Path, PathBuf};

impl Run {
    /// Writes a program for the record's first failure, and for each other known defect in it. Gives the first's path.
    pub(super) fn write_calls(
        &self,
        planned: &Planned,
        folder: &Path,
        record: &Record,
    ) -> Result<PathBuf, String> {
        let known = record.known_defects.iter().filter_map(|defect| defect.example.as_ref());
        let mut failures = Vec::from_iter(record.failures.first());
        failures.extend(
            known.filter(|other| self.options.strict && other.to_string() != record.failures[0].to_string()),
        );
        // A call that hangs would only do so again.
        let has_calls = |failure: &Failure| {
            !matches!(failure.kind, Kind::Timeout | Kind::Shortfall | Kind::Harness | Kind::Floor)
        };
        if planned.test.search.is_some()
            || self.files.contains_key(&planned.test.id)
            || record.failures.iter().any(|own| own.kind == Kind::Timeout)
            || !failures.iter().copied().any(has_calls)
        {
            return Err("no launches or calls with a known result show this failure".into());
        }
        // Wrong data may be that of a race, so it must come twice alike.
        let runs = if failures.iter().any(|failure| failure.kind == Kind::WrongData) { 2 } else { 1 };
        let journals = (0..runs).map(|_| self.journal(planned)).collect::<Result<Vec<_>, _>>()?;
        let write = |(at, failure): (usize, &Failure)| {
            let stem = stem(&planned.name) + &if at > 0 { format!(".{}", at + 1) } else { String::new() };
            let (path, heading) = (folder.join(format!("{stem}.c")), self.heading(planned, stem, failure));
            let program = calls_program(&journals[0], failure, &heading)?;
            if failure.kind == Kind::WrongData
                && calls_program(&journals[1], failure, &heading).as_ref() != Ok(&program)
            {
                return Err("its calls give other results in each run".to_owned());
            }
            std::fs::write(&path, program)
                .map(|()| path)
                .map_err(|error| format!("{}: {error}", folder.display()))
        };
        let written =
            Vec::from_iter(failures.into_iter().filter(|failure| has_calls(failure)).enumerate().map(write));
        written[0].clone()
    }

    fn journal(&self, planned: &Planned) -> Result<Vec<Entry>, String> {
        let exchange = Exchange::new().map_err(|error| error.to_string())?;
        let (file, target) = (exchange.path("journal"), &self.targets[planned.target]);
        let pool = Pool::with_variables([(VARIABLE.to_owned(), file.display().to_string())].into());
        pool.run(Work { test: &planned.test, task: None }, target, &self.options, Try::Again, || {
            interruption().map(|_| INTERRUPTED)
        })?;
        let lines = std::fs::File::open(&file)
            .map(|file| std::io::BufReader::new(file).lines())
            .map_err(|error| error.to_string())?;
        // A crash may tear a line.
        Ok(lines.map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok()).collect())
    }
}
