//! Running a search: its body here, and its kernel tests in workers.

use super::Run;
use super::attempt::Attempt;
use super::plan::Planned;
use super::pool::{Try, Work};
use super::worker::{Watch, Worker};
use crate::engine::{Action, Task};
use crate::host::interruption;
use crate::results::expectations::{Expected, Knowledge, Outcome};
use crate::suite::{Care, Prober, Search, SearchBody, Setting};
use crate::{Check, Failure, Kind, Need, Stop, Test, skip};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// The time for one generated kernel, unless `--timeout` gives another. Most take under a second.
const VERDICT_TIME: Duration = Duration::from_secs(20);
/// A whole search gets so many times that, after which it is to report what it has.
const SEARCH_FACTOR: u32 = 30;
/// A hint gets so many times what the slowest kernel that ended took, and at least this part of a verdict's time.
const HINT_FACTOR: f64 = 4.0;
const HINT_PART: u32 = 10;
/// A failure that comes and goes must not pass for one that a workaround mends.
const WORKAROUND_RUNS: usize = 3;
/// How many of the last lines that a driver printed a failure carries.
const PRINTED_LINES: usize = 6;

/// What stands before those lines.
pub(super) const PRINTED: &str = "\nthe driver printed:\n";

struct Probes<'a> {
    run: &'a Run,
    planned: &'a Planned,
    expected: &'a Expected<'a>,
    /// The worker for hints. It may be damaged, so no other test gets it.
    worker: RefCell<Option<Worker>>,
    start: Instant,
    slowest: Cell<f64>,
    attempt: RefCell<Attempt>,
    /// Why the run or the device ended first.
    stopped: RefCell<Option<String>>,
}

impl Run {
    /// What a search gives, or why it was not run.
    pub(super) fn search(
        &self,
        planned: &Planned,
        body: &SearchBody,
        expected: &Expected<'_>,
    ) -> Result<Attempt, String> {
        let (worker, slowest, attempt, stopped) = Default::default();
        let start = Instant::now();
        let probes = Probes { run: self, planned, expected, worker, slowest, attempt, stopped, start };
        let (test, target) = (&planned.test, &self.targets[planned.target]);
        let search = Search {
            prober: &probes,
            capabilities: target.capabilities(),
            needs: test.plain_needs().filter(Need::is_portable).collect(),
            seed: planned.seed,
            reduces: !self.options.no_reduce && self.options.wrapper.is_none(),
            id: &test.id,
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            test.check_needs(target.capabilities()).and_then(|()| body(&search))
        }));
        let (seconds, follows) = (start.elapsed().as_secs_f64(), [Setting::Seed].into());
        let mut attempt = Attempt { seconds, follows, ..probes.attempt.take() };
        match (outcome, probes.stopped.take()) {
            (Err(panic), _) => attempt.failures.push(Failure::of_panic(&*panic)),
            (Ok(Err(Stop::Fail(failure))), _) => attempt.failures.push(*failure),
            (_, Some(reason)) if attempt.failures.is_empty() => return Err(reason),
            // Such a failure may be a known defect, or come from the signal itself.
            (_, stopped)
                if !attempt.failures.is_empty() && (stopped.is_some() || interruption().is_some()) =>
            {
                if let Some(reason) = self.stopped() {
                    return Err(format!(
                        "{reason} while the failure of seed {} was being reduced",
                        planned.seed
                    ));
                }
            }
            (Ok(Err(Stop::Skip(reason))), None) => attempt.skip = Some(reason),
            _ => {}
        }
        Ok(attempt)
    }
}

impl Probes<'_> {
    fn verdict_time(&self) -> Duration {
        self.run.options.timeout.unwrap_or(VERDICT_TIME)
    }

    /// The variables of a known defect's workaround with which the test passes, as a shell would take them.
    fn workaround_for(&self, work: Work<'_>) -> Option<String> {
        let Self { run, planned, .. } = self;
        let (pool, target) = (&run.pools[planned.target], &run.targets[planned.target]);
        let passes_with = |variables| {
            let watch = Watch { variables: Some(variables), ..Watch::default() };
            let mut worker = target.open(run.options.time_limit(), watch).ok().map(|(worker, _)| worker);
            (0..WORKAROUND_RUNS).all(|_| {
                worker.is_some()
                    && pool
                        .run_in(&mut worker, work, target, &run.options, || run.stopped())
                        .is_ok_and(|attempt| attempt.failures.is_empty() && attempt.checks > 0)
            })
        };
        let variables = self.expected.workarounds().find(|variables| passes_with(*variables))?;
        Some(Vec::from_iter(variables.iter().map(|(name, value)| format!("{name}={value}"))).join(" "))
    }
}

impl Prober for Probes<'_> {
    fn probe(&self, encoded: Box<str>, care: Care) -> Check<Option<Failure>> {
        let Self { run, planned, .. } = self;
        let mut test = Test::new(&planned.test.id, "", |_| unreachable!("its worker is sent a task"));
        let limit = self.verdict_time();
        let short = Duration::from_secs_f64(HINT_FACTOR * self.slowest.get()).clamp(limit / HINT_PART, limit);
        let (action, limit) =
            if care == Care::Hint { (Action::Hint, short) } else { (Action::Judge(Vec::new()), limit) };
        test.timeout = Some(limit);
        let task = Task { test: serde_json::from_str(&encoded).expect("the engine encoded it"), action };
        let (work, target) = (Work { test: &test, task: Some(&task) }, planned.target);
        let attempt = match care {
            // A lost device is no failure of the program that comes next.
            Care::Verdict => run.attempt_on(work, target, Try::Again),
            Care::Hint => {
                let worker = &mut self.worker.borrow_mut();
                run.pools[target].run_in(worker, work, &run.targets[target], &run.options, || run.stopped())
            }
        };
        let attempt =
            attempt.or_else(|reason| skip(self.stopped.borrow_mut().insert(reason.into()).clone()))?;
        if let Some(reason) = attempt.cut_short {
            return skip(self.stopped.borrow_mut().insert(reason).clone());
        } else if care == Care::Verdict && !attempt.failures.is_empty() {
            self.attempt.borrow_mut().strain = attempt.strain;
        }
        let failure = attempt.failures.into_iter().min_by_key(|failure| failure.kind);
        if let (None, Some(reason)) = (&failure, attempt.skip.into_iter().chain(attempt.skipped_cases).next())
        {
            return skip(reason);
        }
        if failure.as_ref().is_none_or(|failure| failure.kind != Kind::Timeout) {
            self.slowest.set(self.slowest.get().max(attempt.seconds));
        }
        let mut own = self.attempt.borrow_mut();
        if own.checks == 0 {
            (own.checks, own.warnings, own.uses) = (1, attempt.warnings, attempt.uses);
        }
        Ok(failure.map(|mut failure| {
            if care == Care::Verdict && failure.kind == Kind::WrongData {
                failure
                    .actual
                    .extend(self.workaround_for(work).map(|words| format!("; it is right with {words}")));
            }
            let printed: Vec<_> = attempt.output.lines().filter(|line| !line.trim().is_empty()).collect();
            if !printed.is_empty() {
                failure.actual += &format!(
                    "{PRINTED}{}",
                    printed[printed.len().saturating_sub(PRINTED_LINES)..].join("\n")
                );
            }
            // The worker's own checks the very value that is wrong, but may lack the launch that a crash needs.
            let narrow = failure.reproducer.take().filter(|_| failure.kind == Kind::WrongData);
            Failure { reproducer: narrow.or(Some(encoded)), ..failure }
        }))
    }

    fn may_go_on(&self) -> bool {
        self.stopped.borrow().is_none() && self.start.elapsed() < self.verdict_time() * SEARCH_FACTOR
    }

    fn is_known(&self, failure: &Failure) -> bool {
        !self.run.options.strict
            && matches!(self.expected.look_up(failure, Outcome::of(failure)), Knowledge::Known(_))
    }

    fn report(&self, failure: Failure, is_flaky: bool) {
        let mut attempt = self.attempt.borrow_mut();
        attempt.is_flaky |= is_flaky;
        // A whole program has many constructs that its failure does not need.
        if !failure.suspects.is_empty() {
            attempt.uses.clear();
        }
        attempt.failures.push(failure);
    }
}
