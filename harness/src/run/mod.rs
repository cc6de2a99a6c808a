//! A run of tests: select, list, schedule, judge, report.

mod attempt;
mod basis;
mod burn;
mod call_reproducers;
mod command;
mod config;
mod diagnose;
mod floors;
mod fuzz;
mod judge;
mod kernel_tests;
mod libtest;
mod nightly;
mod only_failed;
mod options;
#[cfg(feature = "fuzzing")]
mod parsers;
mod plan;
mod pool;
mod record;
mod repetition;
mod resume;
mod schedule;
mod search;
mod select;
mod task_runner;
mod trial;
mod turn;
mod worker;

pub use burn::{BURN_ERRORS, BurnOptions};
pub use command::{parse_command_line, print, supervise};
pub use diagnose::DiagnoseOptions;
pub use fuzz::FuzzOptions;
pub use nightly::NightlyOptions;
pub use options::{Invocation, TestOptions};
#[cfg(feature = "fuzzing")]
pub use parsers::parse_as;
pub use record::RecordOptions;
pub use select::{Selection, Session, Target};
pub use worker::serve_if_worker;

use crate::host::signals::Phase;
use crate::host::{interruption, share_out, streams};
use crate::results::expectations::{Expectations, Subject};
use crate::results::report::{Console, Reports, check_unread};
use crate::results::{Device, Results, RunLine};
use crate::{Error, Suite};
use basis::Inputs;
use kernel_tests::FileTests;
use libtest_mimic::{Completion, Trial};
use only_failed::Failed;
use plan::Planned;
use pool::Pool;
use schedule::Schedule;
use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, mpsc};
use std::time::Duration;
use turn::Turn;

/// Runs the suites as `options` say, writes the reports, and gives the exit code: 0 if nothing new
/// failed, 1 if something did, 2 if the run could not be made, 128 plus the number of a signal that ended it.
pub fn run_tests(suites: Vec<Suite>, options: TestOptions, invocation: Invocation) -> ExitCode {
    run(suites, options, invocation, Mode::Test)
}

/// What is done with the suites' tests.
#[derive(Clone, Copy)]
enum Mode {
    /// Each runs once.
    Test,
    /// The searches are repeated for so long, and no other test runs.
    Fuzz(Duration),
    /// They take turns for so long.
    Burn(Duration),
}

fn run(suites: Vec<Suite>, options: TestOptions, invocation: Invocation, mode: Mode) -> ExitCode {
    supervise(|| try_run(suites, options, invocation, mode))
}

fn try_run(
    suites: Vec<Suite>,
    given: TestOptions,
    invocation: Invocation,
    mode: Mode,
) -> Result<ExitCode, Error> {
    let configured = given.configured();
    let mut options = configured.as_ref().map_or_else(|_| given.with_paths_of_config(), Clone::clone);
    // Reports come first: an earlier run's file must not outlive a run that could not be made.
    let reports = (!options.list).then(|| claim_reports(&options)).transpose()?;
    configured?;
    crate::suite::validate(&suites).map_err(Error::Usage)?;
    let failed = Failed::read(&mut options)?;
    let Prepared { files, inputs, targets, planned, results, may_skip } =
        match prepare(suites, &options, failed.as_ref(), mode) {
            Err(error @ Error::NoDevice(_)) if options.is_bare(invocation) => {
                return no_device(&options, &error);
            }
            prepared => prepared?,
        };
    let Some(reports) = reports else {
        let trials =
            planned.into_iter().map(|planned| Trial::test(planned.name, || Err("only listed".into())));
        libtest::print(&options, false, trials.collect(), || ())?;
        return Ok(ExitCode::from(if results.run.problems.is_empty() { 0 } else { 2 }));
    };
    let _phases = (Phase::Tests.enter(), options.wrapper.is_some().then(|| Phase::Debugging.enter()));
    let mut console = Console::start(&results, options.console_style());
    if options.shares_terminal() {
        console.hide_bar();
    }
    reports.start(results);
    let jobs = options.jobs(&targets);
    if options.jobs.is_some_and(|asked| asked.get() > jobs && !options.shares_terminal()) {
        streams::warn(&format!("--jobs is cut to {jobs}, which is the most for this host's cores"));
    }
    let mut counts = vec![0; targets.len()];
    planned.iter().for_each(|test| counts[test.target] += 1);
    let pools = counts.into_iter().map(|tests| Pool::new(tests, jobs.min(planned.len()) > 1)).collect();
    let (console, failed) = (Mutex::new(console), AtomicBool::new(false));
    let run = Run { options, invocation, files, inputs, targets, pools, reports, console, failed };
    match mode {
        Mode::Fuzz(duration) => run.fuzz(planned, duration),
        Mode::Burn(duration) => run.burn(planned, duration),
        Mode::Test if run.options.format.is_some() => run.all_in_libtest_format(planned)?,
        Mode::Test => run.all(planned, |planned| drop(run.trial(planned))),
    }
    let (summary, code) = run.reports.finish(may_skip, interruption());
    run.console().finish(&summary);
    code.map(ExitCode::from)
}

fn claim_reports(options: &TestOptions) -> Result<Reports, Error> {
    let check_is_no_source = only_failed::protection(options);
    Reports::claim(&options.outputs(), options.resume.as_deref(), |_, path| {
        check_is_no_source(path).and_then(|()| check_unread(path, options.inputs()))
    })
}

/// All that is settled before the first test starts.
struct Prepared {
    files: FileTests,
    inputs: Inputs,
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
    mode: Mode,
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
    if matches!(mode, Mode::Fuzz(_)) {
        suites.iter_mut().for_each(|suite| suite.tests.retain(|test| test.search.is_some()));
        suites.retain(|suite| !suite.tests.is_empty());
    }
    let inputs = Inputs::new(expectations, &files, options);
    let burn_seconds = if let Mode::Burn(time) = mode { Some(time.as_secs_f64()) } else { None };
    let run = RunLine {
        problems,
        burn_seconds,
        basis: inputs.of_run(options, &found.targets),
        ..options.run_line()
    };
    let mut results = Results { run, devices, expectations: surveyed, seconds: 0.0 };
    let plan::Plan { tests: mut planned, digest } =
        plan::plan(suites, &found.targets, options, mode, failed, &mut results)?;
    // A shard may well hold only tests that do not apply; the merged report sees the whole.
    let may_skip = options.shard.is_some()
        || (options.exact && planned.iter().all(|other| other.test.id == planned[0].test.id));
    let run = RunLine { tests: Some(planned.len()), plan: Some(digest), ..results.run };
    results.run = match mode {
        Mode::Test => run,
        Mode::Fuzz(time) => {
            RunLine { tests: None, plan: None, level: None, fuzz_seconds: Some(time.as_secs_f64()), ..run }
        }
        Mode::Burn(_) => RunLine { level: None, ..run },
    };
    if let Some(path) = options.resume.as_ref().filter(|_| !options.list) {
        let names = Vec::from_iter(found.targets.iter().map(|target| options.name_of(target)));
        resume::take_over(path, &mut results, |at, id| {
            inputs.of_test(Subject { id, device: &names[at], facts: found.targets[at].facts() }, options)
        })?;
        planned.retain(|planned| results.devices[planned.target].record(planned.id()).is_none());
    }
    Ok(Prepared { files, inputs, targets: found.targets, planned, results, may_skip })
}

/// What a bare `cargo test` gives on a machine without OpenCL: one ignored entry.
fn no_device(options: &TestOptions, error: &Error) -> Result<ExitCode, Error> {
    let reason = crate::printable(&error.to_string().replace('\n', ". "));
    let trial = Trial::ignorable_test(options::NO_DEVICE, || Ok(Completion::ignored_with(reason)));
    // The flag makes nextest count it as skipped; without the flag, libtest prints the reason.
    let trial = trial.with_ignored_flag(options.list);
    libtest::print(options, options.ignored, vec![trial], || ()).map(|()| ExitCode::SUCCESS)
}

/// What the trials of a run share.
struct Run {
    options: TestOptions,
    invocation: Invocation,
    files: FileTests,
    inputs: Inputs,
    targets: Vec<Target>,
    pools: Vec<Pool>,
    reports: Reports,
    /// Apart from the reports, which must stay writable while a reader of the output is stuck.
    console: Mutex<Console>,
    failed: AtomicBool,
}

impl Run {
    fn console(&self) -> MutexGuard<'_, Console> {
        self.console.lock().expect("no trial panics while printing")
    }

    /// Devices run side by side and share the jobs. Tests that run alone come last, one at a time, so
    /// that no measurement shares the host's memory, cores or bus with another device's work.
    fn all(&self, planned: Vec<Planned>, run: impl Fn(&Planned) + Sync) {
        let jobs = self.options.jobs(&self.targets);
        let mut by_device: Vec<Vec<Planned>> = self.targets.iter().map(|_| Vec::new()).collect();
        let (alone, shared): (Vec<_>, Vec<_>) = planned.into_iter().partition(|planned| planned.test.alone);
        shared.into_iter().for_each(|planned| by_device[planned.target].push(planned));
        by_device.retain(|tests| !tests.is_empty());
        let lanes = by_device.len().min(jobs);
        share_out(by_device, lanes, |lane, tests| {
            let target = tests[0].target;
            let schedule = match self.targets[target].facts().shares_host_memory {
                true => Schedule::in_order(tests, |planned| self.may_end_worker(planned)),
                false => Schedule::mixed(tests, |planned| self.may_end_worker(planned)),
            };
            schedule.run((jobs + lane) / lanes, |planned| run(&planned), || self.pools[target].shrink());
        });
        alone.iter().for_each(run);
    }

    fn all_in_libtest_format(&self, mut planned: Vec<Planned>) -> Result<(), Error> {
        // The lines are printed in this order, and each waits for its test.
        planned.sort_by_key(|planned| planned.test.alone);
        let (mut senders, mut trials) = (HashMap::new(), Vec::new());
        for Planned { name, .. } in &planned {
            let (sender, outcome) = mpsc::sync_channel::<libtest::Outcome>(1);
            senders.insert(name.clone(), sender);
            trials.push(Trial::ignorable_test(name, move || outcome.recv()?));
        }
        let run = move |planned: &Planned| drop(senders[&planned.name].send(self.trial(planned)));
        libtest::print(&self.options, false, trials, || self.all(planned, run))
    }
}
