//! A run of tests: select, list, schedule, judge, report.

mod config;
mod floors;
mod fuzz;
mod judge;
mod kernel_tests;
mod only_failed;
mod options;
#[cfg(feature = "fuzzing")]
mod parsers;
mod plan;
mod pool;
mod repetition;
mod resume;
mod search;
mod select;
mod trial;
mod turn;
mod worker;

pub use fuzz::FuzzOptions;
pub use options::{Invocation, TestOptions};
#[cfg(feature = "fuzzing")]
pub use parsers::parse_as;
pub use select::{Selection, Session, Target};
pub use worker::serve_if_worker;

use crate::host::{catch_signals, interruption};
use crate::results::expectations::Expectations;
use crate::results::report::Reports;
use crate::results::{Device, Results, RunLine};
use crate::{Error, Suite};
use kernel_tests::FileTests;
use libtest_mimic::{Arguments, Completion, Trial};
use only_failed::Failed;
use plan::Planned;
use pool::Pool;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use turn::Turn;

/// Runs the suites as `options` say, writes the reports, and gives the exit code: 0 if nothing new
/// failed, 1 if something did, 2 if the run could not be made, 128 plus the number of a signal that ended it.
pub fn run_tests(suites: Vec<Suite>, options: TestOptions, invocation: Invocation) -> ExitCode {
    run(suites, options, invocation, None)
}

/// With a time to `fuzz` for, the searches are repeated for so long, and no other test runs.
fn run(suites: Vec<Suite>, options: TestOptions, invocation: Invocation, fuzz: Option<Duration>) -> ExitCode {
    let outcome = try_run(suites, options, invocation, fuzz);
    match interruption() {
        Some(signal) => ExitCode::from(128 + signal),
        None => outcome.unwrap_or_else(|error| error.report()),
    }
}

fn try_run(
    suites: Vec<Suite>,
    given: TestOptions,
    invocation: Invocation,
    fuzz: Option<Duration>,
) -> Result<ExitCode, Error> {
    crate::suite::validate(&suites).map_err(Error::Usage)?;
    let configured = given.configured();
    let mut options = configured.as_ref().unwrap_or(&given).clone();
    only_failed::protect(&options)?;
    let failed = configured.and_then(|_| Failed::read(&mut options));
    // Reports are opened first: an earlier run's file must not outlive a run that could not be made.
    let reports = (!options.list).then(|| Reports::create(&options.outputs(), options.resume.as_deref()));
    let reports = reports.transpose()?;
    catch_signals();
    let prepared = failed.and_then(|failed| prepare(suites, &options, failed.as_ref(), fuzz));
    let (prepared, mut reports) = match (prepared, reports) {
        (Err(error @ Error::NoDevice(_)), _) if options.is_bare(invocation) => {
            return Ok(no_device(&options, &error));
        }
        (Err(error), reports) => {
            reports.into_iter().for_each(|reports| reports.abandon(&error));
            return Err(error);
        }
        (Ok(Prepared { planned, results, .. }), None) => {
            let code = list(&options, planned);
            return Ok(if results.run.problems.is_empty() { code } else { ExitCode::from(2) });
        }
        (Ok(prepared), Some(reports)) => (prepared, reports),
    };
    let Prepared { files, expectations, targets, planned, results, may_skip } = prepared;
    reports.start(results, options.console_style());
    if options.shares_terminal() {
        reports.hide_bar();
    }
    let pools = (0..targets.len())
        .map(|target| Pool::new(planned.iter().filter(|test| test.target == target).count()))
        .collect();
    let run = Arc::new(Run {
        options,
        invocation,
        files,
        expectations,
        targets,
        pools,
        reports: Mutex::new(reports),
        failed: AtomicBool::new(false),
    });
    match fuzz {
        Some(duration) => run.fuzz(planned, duration),
        None => run.all(planned),
    }
    run.reports().finish(may_skip, interruption())
}

/// All that is settled before the first test starts.
struct Prepared {
    files: FileTests,
    expectations: Expectations,
    targets: Vec<Target>,
    /// The tests that are still to run.
    planned: Vec<Planned>,
    /// With the records of a resumed run.
    results: Results,
    /// Whether a device may skip everything.
    may_skip: bool,
}

fn prepare(
    suites: Vec<Suite>,
    options: &TestOptions,
    failed: Option<&Failed>,
    fuzz: Option<Duration>,
) -> Result<Prepared, Error> {
    let (mut suites, files, problems) = kernel_tests::suites(suites, options)?;
    let mut expectations = Expectations::of(&suites).map_err(Error::Usage)?;
    options.expect.iter().try_for_each(|path| expectations.read(path))?;
    options.floors.iter().try_for_each(|floor| floor.check(&suites))?;
    let found = options.selection.find(options.timeout)?;
    if options.strict && !found.broken.is_empty() {
        return Err(Error::Usage(format!("--strict: {}", found.broken.join("; "))));
    }
    let device = |target: &Target| Device {
        name: options.name_of(target),
        facts: target.facts().clone(),
        ..Device::default()
    };
    let devices: Vec<Device> = found.targets.iter().map(device).collect();
    let surveyed = expectations.survey(&suites, &devices);
    if fuzz.is_some() {
        suites.iter_mut().for_each(|suite| suite.tests.retain(|test| test.search.is_some()));
        suites.retain(|suite| !suite.tests.is_empty());
    }
    let run = RunLine { problems, ..options.run_line() };
    let mut results = Results { run, devices, expectations: surveyed, seconds: 0.0 };
    let plan::Plan { tests: mut planned, digest } =
        plan::plan(suites, &found.targets, options, failed, &mut results)?;
    // A shard may well hold only tests that do not apply; the merged report sees the whole.
    let may_skip = options.shard.is_some()
        || (options.exact && planned.iter().all(|other| other.test.id == planned[0].test.id));
    let run = RunLine { tests: Some(planned.len()), plan: Some(digest), ..results.run };
    results.run = match fuzz.map(|duration| duration.as_secs_f64()) {
        None => run,
        fuzz_seconds => RunLine { tests: None, plan: None, level: None, fuzz_seconds, ..run },
    };
    if let Some(path) = options.resume.as_ref().filter(|_| !options.list) {
        resume::take_over(path, &mut results)?;
        planned.retain(|planned| results.devices[planned.target].record(planned.id()).is_none());
    }
    Ok(Prepared { files, expectations, targets: found.targets, planned, results, may_skip })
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
        &Arguments { logfile: None, ignored: options.ignored, ..options.libtest() },
        vec![trial],
    )
    .exit_code()
}

/// What the trials of a run share.
struct Run {
    options: TestOptions,
    invocation: Invocation,
    files: FileTests,
    expectations: Expectations,
    targets: Vec<Target>,
    pools: Vec<Pool>,
    reports: Mutex<Reports>,
    failed: AtomicBool,
}

impl Run {
    fn reports(&self) -> MutexGuard<'_, Reports> {
        self.reports.lock().expect("no trial panics while reporting")
    }

    /// Devices run side by side and share the jobs. Tests that run alone come last, one at a time, so
    /// that no measurement shares the host's memory, cores or bus with another device's work.
    fn all(self: &Arc<Self>, planned: Vec<Planned>) {
        let jobs = self.options.jobs(&self.targets);
        // libtest's formats describe one list of tests.
        if self.options.format.is_some() {
            return self.some(planned, jobs);
        }
        let mut by_device: Vec<Vec<Planned>> = self.targets.iter().map(|_| Vec::new()).collect();
        let (alone, shared): (Vec<_>, Vec<_>) = planned.into_iter().partition(|planned| planned.test.alone);
        shared.into_iter().for_each(|planned| by_device[planned.target].push(planned));
        by_device.retain(|tests| !tests.is_empty());
        let lanes = by_device.len().min(jobs);
        let waiting = Mutex::new(by_device.into_iter());
        let next_device = || waiting.lock().expect("taking the next cannot panic").next();
        std::thread::scope(|scope| {
            for lane in 0..lanes {
                let share = (jobs + lane) / lanes;
                scope
                    .spawn(move || std::iter::from_fn(next_device).for_each(|tests| self.some(tests, share)));
            }
        });
        self.some(alone, 1);
    }

    fn some(self: &Arc<Self>, planned: Vec<Planned>, jobs: usize) {
        let trials = planned.into_iter().map(|planned| {
            let run = Arc::clone(self);
            Trial::ignorable_test(planned.name.clone(), move || run.trial(&planned))
        });
        // Its conclusion holds only counts; the reports have the records.
        let _ = libtest_mimic::run(
            &Arguments { test_threads: Some(jobs), ..self.options.libtest() },
            trials.collect(),
        );
    }
}
