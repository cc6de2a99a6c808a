//! A device's workers, and running one test in one of them.

use super::attempt::Attempt;
use super::schedule::MAX_OPENING;
use super::{TestOptions, Turn};
use crate::engine::Task;
use crate::host::{INTERRUPTED, interruption, streams};
use crate::run::worker::{End, Reply, Request, Watch, Worker};
use crate::suite::Checkpoint;
use crate::{Failure, Kind, Target, Test};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The crashes after which the rest of a test is left out: each costs a new worker.
const MAX_CRASHES: usize = 24;

/// The workers that are kept for the tests that run alone, some of which end theirs.
const SPARE_WORKERS: usize = 3;

/// How often a job that has no worker looks for one. A job that has just ended a test mostly gets its own back.
const LOOK_AGAIN: Duration = Duration::from_millis(5);

/// After this, a test leaves a worker that may be damaged, and starts again in a sound one.
const MAX_TIME_IF_DAMAGED: Duration = Duration::from_secs(10);

const LOST: &str = "the device is lost";

/// After so many workers in a row that the host had no room for, no more are started.
const MAX_SHORTAGES: usize = 8;

/// Why a test, or the rest of one, was not run.
#[derive(Clone)]
pub(super) enum Unrun {
    /// It cannot be run on this device. A failure that came before stands.
    Lost(String),
    /// The run was stopped, or the host ran out of something, which says nothing of the device.
    Stopped(String),
}

impl From<Unrun> for String {
    fn from((Unrun::Lost(reason) | Unrun::Stopped(reason)): Unrun) -> Self {
        reason
    }
}

/// Whether a test is run for the first time.
#[derive(Clone, Copy)]
pub(super) enum Try<'a> {
    First,
    /// The first of a test that is known to fail, on a device whose contexts are costly. Such tests share a worker that
    /// they may have damaged. What it gives there stands only if this finds a pass or a known defect in it.
    Known(&'a dyn Fn(&Attempt) -> bool),
    Again,
}

/// A test, and what its worker is sent in the place of a body that it has built in.
#[derive(Clone, Copy)]
pub(super) struct Work<'a> {
    pub test: &'a Test,
    pub task: Option<&'a Task>,
}

#[derive(Default)]
struct State {
    idle: Vec<Worker>,
    /// Those that a known defect may have damaged.
    damaged: Vec<Worker>,
    /// How many workers are being started.
    opening: usize,
    tests_left: usize,
    has_responded: bool,
    has_started_wrapper: bool,
    /// Whether a worker has failed to make its small objects. No other worker then tries.
    refuses_small_objects: bool,
    /// How many workers in a row the host has had no room for.
    shortages: usize,
    /// Why no more tests can run.
    end: Option<Unrun>,
}

pub(super) struct Pool {
    state: Mutex<State>,
    /// Whether other tests of the run can be under way beside one.
    has_company: bool,
    /// For its workers' environment, beyond this process's own.
    variables: BTreeMap<String, String>,
}

impl Pool {
    pub fn new(tests: usize, has_company: bool) -> Self {
        Self {
            state: Mutex::new(State { tests_left: tests, ..State::default() }),
            has_company,
            variables: BTreeMap::new(),
        }
    }

    /// One for single tests, whose workers are all new.
    pub fn with_variables(variables: BTreeMap<String, String>) -> Self {
        Self { variables, ..Self::new(1, false) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the pool")
    }

    /// Ends the workers after the device's last test, so that they hold no memory while others run.
    pub fn count_done(&self) {
        let mut state = self.state();
        state.tests_left -= 1;
        if state.tests_left == 0 {
            state.idle.iter().for_each(Worker::kill);
            state.idle.clear();
        }
    }

    /// Ends the workers that a job no longer needs. On a GPU each takes a tenth of a second, which other tests can hide.
    pub fn shrink(&self) {
        let mut state = self.state();
        let mut ended = std::mem::take(&mut state.damaged);
        ended.extend((state.idle.len() > SPARE_WORKERS).then(|| state.idle.remove(0)));
        drop(state);
        drop(ended);
    }

    /// Runs a test, or says why it was not run.
    pub fn run(
        &self,
        work: Work<'_>,
        target: &Target,
        options: &TestOptions,
        which: Try<'_>,
        stopped: impl Fn() -> Option<&'static str>,
    ) -> Result<Attempt, Unrun> {
        let test = work.test;
        let go_on = || self.go_on(&stopped);
        let attempt = |alone| {
            go_on()?;
            let _turn =
                Turn::take(target.facts(), alone).map_err(|error| Unrun::Stopped(error.to_string()))?;
            go_on()?;
            self.attempt_in_any(work, target, options, which, &go_on)
        };
        let first = attempt(test.alone)?;
        // `--repeat` is there to count rare hangs, which a second try would hide.
        let is_asked_once = options.repeat.is_some() || (options.retries == 0 && !self.has_company);
        if test.alone || is_asked_once || !first.timed_out() {
            return Ok(first);
        }
        // Others, in this process or another, may have kept the device busy.
        let Ok(mut second) = attempt(true) else { return Ok(first) };
        second.seconds += first.seconds;
        if !second.timed_out() {
            second.warnings.push("it timed out among other tests, and ended when run again alone".into());
            second.add_failures(first.failures.into_iter().filter(|failure| failure.kind != Kind::Timeout));
        }
        Ok(second)
    }

    /// One try at a test, in a worker that then goes back to the pool if it is fit for more.
    fn attempt_in_any(
        &self,
        work: Work<'_>,
        target: &Target,
        options: &TestOptions,
        which: Try<'_>,
        go_on: &dyn Fn() -> Result<(), Unrun>,
    ) -> Result<Attempt, Unrun> {
        let attempt_in = |mut worker: Option<Worker>| {
            let was_damaged = worker.is_some();
            let attempt = self.attempt(&mut worker, work, target, options, which);
            let is_as_known = |attempt: &Attempt| matches!(which, Try::Known(is_known) if is_known(attempt));
            let is_known = (was_damaged || worker.as_ref().is_some_and(|worker| worker.is_damaged))
                && attempt.as_ref().is_ok_and(|attempt| !attempt.timed_out() && is_as_known(attempt));
            match worker {
                Some(worker) if !worker.is_damaged => self.state().idle.push(worker),
                Some(worker) if is_known => self.state().damaged.push(worker),
                _ => {}
            }
            (attempt, is_known)
        };
        let damaged = matches!(which, Try::Known(_)).then(|| self.state().damaged.pop()).flatten();
        let responding = |mut worker: Worker| worker.does(&Request::TakeCommands).is_ok().then_some(worker);
        let doubtful = match damaged.and_then(responding).map(|worker| attempt_in(Some(worker))) {
            Some((attempt, true)) => return attempt,
            other => other.and_then(|(attempt, _)| attempt.ok()).unwrap_or_default(),
        };
        go_on()?;
        let mut attempt = attempt_in(None).0?;
        let is_unseen =
            |failure: &&Failure| failure.kind != Kind::Timeout && !attempt.failures.contains(failure);
        let unseen = doubtful.failures.iter().find(is_unseen);
        attempt
            .warnings
            .extend(unseen.map(|failure| format!("only after another test's known defect: {failure}")));
        attempt.seconds += doubtful.seconds;
        Ok(attempt)
    }

    /// Runs a test once, in a worker that the caller keeps.
    pub fn run_in(
        &self,
        slot: &mut Option<Worker>,
        work: Work<'_>,
        target: &Target,
        options: &TestOptions,
        stopped: impl Fn() -> Option<&'static str>,
    ) -> Result<Attempt, Unrun> {
        self.go_on(stopped)?;
        let _turn = Turn::take(target.facts(), false).map_err(|error| Unrun::Stopped(error.to_string()))?;
        self.attempt(slot, work, target, options, Try::Again)
    }

    /// The same, where the caller has taken the device's turn. A device that does not open gives a failure.
    pub fn run_in_own_turn(
        &self,
        slot: &mut Option<Worker>,
        work: Work<'_>,
        target: &Target,
        options: &TestOptions,
        stopped: impl Fn() -> Option<&'static str>,
    ) -> Result<Attempt, Unrun> {
        self.go_on(stopped)?;
        self.attempt(slot, work, target, options, Try::First)
    }

    /// Says why nothing more is to run, if that is so.
    fn go_on(&self, stopped: impl Fn() -> Option<&'static str>) -> Result<(), Unrun> {
        stopped()
            .map(|reason| Unrun::Stopped(reason.into()))
            .or_else(|| self.state().end.clone())
            .map_or(Ok(()), Err)
    }

    /// One try at a test. After a crash at a checkpoint, it goes on from there in a new worker.
    fn attempt(
        &self,
        slot: &mut Option<Worker>,
        work: Work<'_>,
        target: &Target,
        options: &TestOptions,
        which: Try<'_>,
    ) -> Result<Attempt, Unrun> {
        let mut whole = self.stretch(slot, work, target, options, which, None)?;
        let mut crashes: Vec<(Checkpoint, Failure)> = Vec::new();
        for count in 1.. {
            let Some(checkpoint) = whole.checkpoint.take() else { break };
            let Some(crash) = whole.failures.pop_if(|failure| failure.kind == Kind::Crash) else { break };
            // That of fewer parts says more.
            let Checkpoint { call, running, .. } = &checkpoint;
            crashes.retain(|(wider, _)| wider.call != *call || !wider.running.contains(&running.start));
            crashes.push((checkpoint.clone(), crash));
            let rest = match count {
                MAX_CRASHES => Err(Unrun::Lost(format!("it crashed {MAX_CRASHES} times"))),
                _ => self.stretch(slot, work, target, options, Try::Again, Some(checkpoint)),
            };
            match rest {
                Ok(rest) => whole.go_on(rest),
                Err(unrun) => {
                    let (Unrun::Lost(cause) | Unrun::Stopped(cause)) = &unrun;
                    whole.warnings.insert(0, format!("the rest of the test was not run: {cause}"));
                    whole.cut_short = matches!(unrun, Unrun::Stopped(_)).then(|| unrun.into());
                }
            }
        }
        whole.add_failures(crashes.into_iter().map(|(_, crash)| crash));
        Ok(whole)
    }

    /// Uses the worker in `slot`, or finds one, and leaves it there if it is fit for more.
    fn stretch(
        &self,
        slot: &mut Option<Worker>,
        Work { test, task }: Work<'_>,
        target: &Target,
        options: &TestOptions,
        which: Try<'_>,
        resume: Option<Checkpoint>,
    ) -> Result<Attempt, Unrun> {
        let mut attempt = Attempt::default();
        let found = slot.take().map_or_else(|| self.wait_for_worker(target), |own| Ok(Some(own)))?;
        let mut worker = match found.map_or_else(|| self.open(target, options), Ok) {
            Ok(worker) => worker,
            Err(End::Interrupted) => return Err(Unrun::Stopped(INTERRUPTED.into())),
            Err(End::Host(cause)) => {
                let mut state = self.state();
                state.shortages += 1;
                if state.shortages >= MAX_SHORTAGES {
                    state.end.get_or_insert(Unrun::Stopped(cause.clone()));
                }
                return Err(Unrun::Stopped(cause));
            }
            Err(end) if options.wrapper.is_some() => return Err(Unrun::Lost(format!("--wrapper: {end}"))),
            Err(end) => {
                let reason = Unrun::Lost(format!("{LOST}: {end}"));
                // The first test to find it so carries the failure, unless it has one already.
                if matches!(which, Try::Again) || self.state().end.replace(reason.clone()).is_some() {
                    return Err(reason);
                }
                let rule = "OpenCL API, clCreateContext: a listed device gives a context that takes commands";
                attempt
                    .failures
                    .push(Failure::new(Kind::Crash, "a working device", end).input(LOST).rule(rule));
                return Ok(attempt);
            }
        };

        let task = task.cloned().map(Box::new);
        let (start, request) = (
            Instant::now(),
            Request::Test { id: test.id.clone(), settings: options.settings(), task, resume },
        );
        let limit = test.timeout.unwrap_or(options.time_limit());
        let limit = if worker.is_damaged { limit.min(MAX_TIME_IF_DAMAGED) } else { limit };
        let reply = worker.ask(&request, limit, |note| attempt.note(note));

        attempt.seconds = start.elapsed().as_secs_f64();
        (attempt.output, attempt.strain) = (worker.take_output(), worker.strain());
        match reply {
            Ok(Reply::Tested { checks, skip, reusable }) => {
                (attempt.checks, attempt.skip) = (checks, skip);
                worker.is_damaged |= !reusable;
                *slot = (!worker.is_damaged || matches!(which, Try::Known(_))).then_some(worker);
            }
            Ok(other) => attempt.end(Kind::Harness, format!("{other:?}")),
            Err(End::Interrupted) => attempt.cut_short = Some(INTERRUPTED.into()),
            Err(end @ End::TimedOut(_)) => {
                attempt.end(Kind::Timeout, end);
                if let (Some(failure), Some(place)) = (attempt.failures.last_mut(), worker.hang()) {
                    place.locate_hang(failure);
                }
            }
            Err(end) => {
                attempt.end(Kind::Crash, end);
                if let (Some(failure), Some(crash)) = (attempt.failures.last_mut(), worker.crash()) {
                    failure.backtrace = crash.backtrace();
                    failure.suspects.extend(crash.call.clone());
                }
            }
        }
        attempt
            .cut_short
            .clone()
            .filter(|_| attempt.failures.is_empty())
            .map_or(Ok(attempt), |cause| Err(Unrun::Stopped(cause)))
    }

    /// An idle worker, or `None` once it is this job's turn to [open](Self::open) a new one. A GPU's driver makes
    /// one context at a time. So with few under way each is ready sooner, and a short run does with fewer.
    fn wait_for_worker(&self, target: &Target) -> Result<Option<Worker>, Unrun> {
        loop {
            let mut state = self.state();
            if let Some(worker) = state.idle.pop() {
                return Ok(Some(worker));
            } else if target.facts().shares_host_memory || state.opening < MAX_OPENING {
                state.opening += 1;
                return Ok(None);
            }
            drop(state);
            std::thread::sleep(LOOK_AGAIN);
            self.go_on(|| interruption().map(|_| INTERRUPTED))?;
        }
    }

    fn open(&self, target: &Target, options: &TestOptions) -> Result<Worker, End> {
        let worker = self.new_worker(target, options);
        self.state().opening -= 1;
        worker
    }

    fn new_worker(&self, target: &Target, options: &TestOptions) -> Result<Worker, End> {
        if options.wrapper.is_some() && std::mem::replace(&mut self.state().has_started_wrapper, true) {
            return Err(End::Died("its one worker has ended".into()));
        }
        let own = Watch { variables: Some(&self.variables), ..Watch::default() };
        let watch = if self.variables.is_empty() { options.watch() } else { own };
        let (mut worker, responds) = target.open(options.time_limit(), watch)?;
        let is_contended = self.has_company && !target.facts().shares_host_memory;
        let keeps = is_contended && responds && !self.state().refuses_small_objects;
        match keeps.then(|| worker.does(&Request::KeepSmallObjects)) {
            Some(Err(End::Interrupted)) => return Err(End::Interrupted),
            Some(Err(end)) => {
                if !std::mem::replace(&mut self.state().refuses_small_objects, true) {
                    streams::warn(&format!(
                        "{target} gave {end} for a small buffer or image, so workers keep none"
                    ));
                }
                drop(worker);
                return self.new_worker(target, options);
            }
            _ => {}
        }
        let mut state = self.state();
        // A driver that refuses the probe from the start is left to the tests, which say more.
        if state.has_responded && !responds {
            return Err(
                worker.blame(End::Died("a device that refuses commands, even in a new process".into()))
            );
        }
        (state.has_responded, state.shortages) = (state.has_responded || responds, 0);
        Ok(worker)
    }
}
