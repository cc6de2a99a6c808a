//! A run of tests: select, list, schedule, judge, report.

mod judge;
mod options;
mod plan;
mod pool;
mod signals;
mod turn;

pub use options::{Invocation, TestOptions};
pub(crate) use signals::interruption;
pub(crate) use turn::Turn;

use crate::known_defects::KnownDefects;
use crate::record::{Record, Status};
use crate::report::{Reports, RunFacts};
use crate::{Error, Suite, Target};
use libtest_mimic::{Completion, Failed, Trial};
use plan::Planned;
use pool::Pool;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

/// Runs the suites as `options` say, writes the reports, and gives the exit code: 0 if nothing new
/// failed, 1 if something did, 2 if the run could not be made, 128 plus the number of a signal that ended it.
pub fn run_tests(suites: Vec<Suite>, options: TestOptions, invocation: Invocation) -> ExitCode {
    let outcome = try_run(suites, options, invocation);
    match interruption() {
        Some(signal) => ExitCode::from(128 + signal),
        None => outcome.unwrap_or_else(|error| error.report()),
    }
}

fn try_run(suites: Vec<Suite>, options: TestOptions, invocation: Invocation) -> Result<ExitCode, Error> {
    crate::suite::validate(&suites).map_err(Error::Usage)?;
    let known = KnownDefects::of(&suites).map_err(Error::Usage)?;
    // Reports are opened first: an earlier run's file must not outlive a run that could not be made.
    let reports = if options.list {
        None
    } else {
        Some(Reports::create(options.junit.as_deref(), options.json.as_deref())?)
    };
    signals::catch();
    let prepared = options.selection.find(options.timeout).and_then(|found| {
        if options.strict && !found.broken.is_empty() {
            return Err(Error::Usage(format!("--strict: {}", found.broken.join("; "))));
        }
        Ok((plan::plan(suites, &found.targets, &options)?, found.targets))
    });
    let (planned, targets, mut reports) = match (prepared, reports) {
        (Err(error @ Error::NoDevice(_)), _) if options.is_bare(invocation) => {
            return Ok(no_device(&options, &error));
        }
        (Err(error), reports) => {
            reports.into_iter().for_each(|reports| reports.abandon(&error));
            return Err(error);
        }
        (Ok((planned, _)), None) => return Ok(list(&options, planned)),
        (Ok((planned, targets)), Some(reports)) => (planned, targets, reports),
    };
    let facts = RunFacts {
        settings: options.settings(),
        strict: options.strict,
        targets: targets.clone(),
        tests: planned.len(),
    };
    reports.start(facts, options.console_style());
    let pools = (0..targets.len())
        .map(|target| Pool::new(planned.iter().filter(|test| test.target == target).count()))
        .collect();
    let single = options.exact && planned.iter().all(|other| other.test.id == planned[0].test.id);
    let run = Arc::new(Run {
        options,
        invocation,
        known,
        targets,
        pools,
        reports: Mutex::new(reports),
        failed: AtomicBool::new(false),
    });
    let trials = planned.into_iter().map(|planned| {
        let run = Arc::clone(&run);
        Trial::ignorable_test(planned.name.clone(), move || run.trial(&planned))
    });
    // Its conclusion holds only counts; the reports have the records.
    let _ = libtest_mimic::run(&run.options.libtest(), trials.collect());
    run.reports.lock().expect("no trial panics while reporting").finish(single, interruption())
}

fn list(options: &TestOptions, planned: Vec<Planned>) -> ExitCode {
    let trials = planned.into_iter().map(|planned| Trial::test(planned.name, || Err("only listed".into())));
    libtest_mimic::run(&options.libtest(), trials.collect()).exit_code()
}

/// What a bare `cargo test` gives on a machine without OpenCL: one ignored entry.
fn no_device(options: &TestOptions, error: &Error) -> ExitCode {
    let reason = crate::printable(&error.to_string().replace('\n', ". "));
    let trial = Trial::ignorable_test(options::NO_DEVICE, || Ok(Completion::ignored_with(reason)));
    // The flag makes nextest count it as skipped; without the flag, libtest prints the reason.
    let trial = trial.with_ignored_flag(options.list);
    libtest_mimic::run(
        &libtest_mimic::Arguments { logfile: None, ignored: options.ignored, ..options.libtest() },
        vec![trial],
    )
    .exit_code()
}

/// What the trials of a run share.
struct Run {
    options: TestOptions,
    invocation: Invocation,
    known: KnownDefects,
    targets: Vec<Target>,
    pools: Vec<Pool>,
    reports: Mutex<Reports>,
    failed: AtomicBool,
}

impl Run {
    fn trial(&self, planned: &Planned) -> Result<Completion, Failed> {
        let target = &self.targets[planned.target];
        let mut record = self.record(planned, target);
        self.pools[planned.target].count_done();
        if !matches!(record.status, Status::Pass | Status::Skip | Status::NotRun) {
            record.repeat = self.options.repeat_command(self.invocation, &planned.test, target);
        }
        self.failed.fetch_or(record.status.is_failure(), Ordering::Relaxed);
        let completion = match record.status {
            Status::Pass | Status::Warn => Ok(Completion::Completed),
            Status::Skip | Status::NotRun | Status::KnownDefect => {
                Ok(Completion::ignored_with(crate::report::reason(&record)))
            }
            Status::Fail | Status::Crash | Status::Timeout => Err(crate::report::details(&record).into()),
        };
        self.reports.lock().expect("no trial panics while reporting").add(record);
        completion
    }

    fn record(&self, planned: &Planned, target: &Target) -> Record {
        let (test, label) = (&planned.test, target.label());
        if let Some(reason) = test.unmet_need(target.facts()) {
            return Record::unrun(&test.id, &label, Status::Skip, &reason);
        }
        if let Some(entry) = self.known.to_avoid(target.facts(), &test.id).filter(|_| !self.options.strict) {
            return judge::avoided(test, &label, entry);
        }
        let stopped = || {
            let fail_fast = self.options.fail_fast && self.failed.load(Ordering::Relaxed);
            interruption()
                .map(|_| "the run was interrupted")
                .or(fail_fast.then_some("an earlier test failed (--fail-fast)"))
        };
        match self.pools[planned.target].run(test, target, &self.options, stopped) {
            Ok(attempt) => {
                judge::judge(attempt, test, &label, target.facts(), &self.known, self.options.strict)
            }
            Err(reason) => Record::unrun(&test.id, &label, Status::NotRun, &reason),
        }
    }
}
