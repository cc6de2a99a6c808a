//! One test on one device, from the decision to run it to its record.

use super::attempt::Attempt;
use super::floors::{self, Floor};
use super::plan::Planned;
use super::pool::{Try, Unrun, Work};
use super::{Run, judge, libtest, repetition};
use crate::host::shortage::Strain;
use crate::host::signals::is_terminated;
use crate::host::{INTERRUPTED, interruption};
use crate::results::expectations::{Expected, Subject};
use crate::results::record::{Record, Status};
use crate::results::report::reason;
use crate::suite::Setting;
use crate::{Failure, Kind, Test};
use std::sync::atomic::Ordering;

/// What the host ran out of, where there are signs of that and it can explain each new failure of the record.
fn shortage(record: &Record, strain: Strain, strict: bool) -> Option<String> {
    record.is_news(strict).then(|| shortage_in(&record.failures, &record.output, strain))?
}

/// The same for failures, and what the driver printed with them.
pub(super) fn shortage_in(failures: &[Failure], output: &str, strain: Strain) -> Option<String> {
    let may_follow = |failure: &Failure| match failure.kind {
        Kind::WrongData | Kind::Floor => false,
        Kind::WrongFact | Kind::WrongError => failure.actual.contains("CL_OUT_OF_"),
        _ => true,
    };
    let said = || failures.iter().map(|failure| failure.actual.as_str()).chain([output]);
    let is_suspect = !failures.is_empty() && failures.iter().all(may_follow);
    is_suspect.then(|| strain.shortage(&Vec::from_iter(said()).join("\n")))?
}

/// Why a test counts as not run. What it had found is not lost.
fn unfinished(cause: &str, record: &Record, strict: bool) -> String {
    if record.is_news(strict) {
        format!("{cause}; {} had failed by then: {}", record.id, reason(record))
    } else {
        cause.into()
    }
}

/// Whether the test is known to fail on its device, and is not one whose worker is kept after that.
fn may_end_worker(test: &Test, expected: &Expected<'_>) -> bool {
    !test.contained && test.search.is_none() && !expected.is_empty()
}

impl Run {
    pub(super) fn trial(&self, planned: &Planned) -> libtest::Outcome {
        let mut record = Record { id: planned.id().to_owned(), ..self.record_of(planned) };
        judge::tolerate(&mut record, self.options.fail_on);
        self.explain(planned, &mut record);
        record.basis = self.with_subject(planned, |subject, _| self.inputs.of_test(subject, &self.options));
        self.pools[planned.target].count_done();
        self.failed.fetch_or(record.status.is_failure(), Ordering::Relaxed);
        let outcome = libtest::outcome(&record);
        self.add(planned.target, record);
        outcome
    }

    /// A result is stored before it is printed.
    pub(super) fn add(&self, target: usize, record: Record) {
        self.reports.add(target, record.clone());
        self.console().add(target, &record);
    }

    fn with_subject<T>(&self, planned: &Planned, body: impl FnOnce(Subject<'_>, &[&Floor]) -> T) -> T {
        let target = &self.targets[planned.target];
        let device = self.options.name_of(target);
        let subject = Subject { id: &planned.test.id, device: &device, facts: target.facts() };
        body(subject, &self.options.floors_for(subject))
    }

    pub(super) fn may_end_worker(&self, planned: &Planned) -> bool {
        self.with_subject(planned, |subject, _| {
            may_end_worker(&planned.test, &self.inputs.expectations.about(subject))
        })
    }

    pub(super) fn record_of(&self, planned: &Planned) -> Record {
        self.with_subject(planned, |subject, floors| {
            let unrun = |reason: String| Record::unrun(subject.id, subject.device, Status::NotRun, &reason);
            self.record(planned, subject, floors).unwrap_or_else(unrun)
        })
    }

    /// Gives a record that is no pass its reproducer, and the command that repeats it.
    pub(super) fn explain(&self, planned: &Planned, record: &mut Record) {
        self.reproduce(planned, record);
        if !matches!(record.status, Status::Pass | Status::Skip | Status::NotRun) {
            let (test, target) = (&planned.test, &self.targets[planned.target]);
            let peers = if self.comparison(test).is_some() { &self.targets[..] } else { &[] };
            let from = self.files.get(&test.id).map(|file| file.root.as_path());
            record.repeat = self.with_subject(planned, |_, floors| {
                self.options.repeat_command(self.invocation, planned, from, target, peers, floors)
            });
        }
    }

    /// The test's record, or why it was not run.
    fn record(&self, planned: &Planned, subject: Subject<'_>, floors: &[&Floor]) -> Result<Record, String> {
        let (test, strict) = (&planned.test, self.options.strict);
        let expected = self.inputs.expectations.about(subject);
        let listed_skip = || expected.skip().map(judge::with_place);
        if let Some(reason) =
            test.unmet_need(self.targets[planned.target].capabilities()).or_else(listed_skip)
        {
            return Ok(Record::unrun(subject.id, subject.device, Status::Skip, &reason));
        }
        if let Some(entry) = expected.to_avoid().filter(|_| !strict) {
            return Ok(judge::avoided(test, subject, entry));
        }
        let run = || self.run_once(planned, subject, floors, &expected);
        match self.options.repeat {
            Some(count) => repetition::repeat(count.get(), &self.options, run),
            None => run(),
        }
    }

    /// One run of the test, with the retries that its failure earns.
    fn run_once(
        &self,
        planned: &Planned,
        subject: Subject<'_>,
        floors: &[&Floor],
        expected: &Expected<'_>,
    ) -> Result<Record, String> {
        let (test, strict) = (&planned.test, self.options.strict);
        let judged = |mut attempt: Attempt| {
            let (strain, cut_short) = (attempt.strain, attempt.cut_short.take());
            let record = judge::judge(attempt, test, subject, expected, strict);
            let is_wrong = record.is_news(strict) && record.gravest() == Some(Kind::WrongData);
            match cut_short.filter(|_| !is_wrong).or_else(|| shortage(&record, strain, strict)) {
                Some(cause) => Err(unfinished(&cause, &record, strict)),
                None => Ok(record),
            }
        };
        // A search has repeated its failure many times already.
        if let Some(search) = &test.search {
            return self.search(planned, search, expected).and_then(judged);
        }
        let is_known = |attempt: &Attempt| {
            let record = judge::judge(attempt.clone(), test, subject, expected, strict);
            matches!(record.status, Status::Pass | Status::KnownDefect)
        };
        let shares_damage = may_end_worker(test, expected)
            && expected.names_its_failures()
            && !(subject.facts.shares_host_memory || test.alone || test.slow)
            && (self.options.repeat.is_none() && self.options.retries > 0);
        let mut attempt =
            self.attempt(planned, if shares_damage { Try::Known(&is_known) } else { Try::First })?;
        // The parent draws the random values of a test from a file.
        attempt.follows.extend(self.files.contains_key(&test.id).then_some(Setting::Seed));
        floors::hold_to(floors, &mut attempt, || self.attempt(planned, Try::Again))?;
        let mut record = judged(attempt)?;
        let retries = if self.is_worth_repeating(test, &record) { self.options.retries } else { 0 };
        for _ in 0..retries {
            let Ok(again) = self.attempt(planned, Try::Again).and_then(judged) else { break };
            record.seconds += again.seconds;
            record.flaky = again.status != Status::Skip && !again.is_news(strict);
            if record.flaky {
                break;
            } else if again.gravest() != record.gravest() && interruption().is_none() {
                record.warnings.push(format!("when run again: {}", reason(&again)));
            }
        }
        // The signal may have ended its worker, or cost it the second try that would have cleared it.
        if record.every_failure().next().is_some() && is_terminated() {
            return Err(unfinished(INTERRUPTED, &record, strict));
        }
        Ok(record)
    }

    /// A time-out among other tests and a missed floor have been tried again already.
    fn is_worth_repeating(&self, test: &Test, record: &Record) -> bool {
        record.is_news(self.options.strict)
            && (self.options.repeat.is_none() && self.options.wrapper.is_none())
            && !judge::is_tolerable(record, self.options.fail_on)
            && (record.status != Status::Timeout || test.alone)
            && record.failures.iter().any(|failure| failure.kind != Kind::Floor)
    }

    fn attempt(&self, planned: &Planned, which: Try<'_>) -> Result<Attempt, String> {
        let task = self.task_for(planned)?;
        Ok(self.attempt_on(Work { test: &planned.test, task: task.as_ref() }, planned.target, which)?)
    }

    pub(super) fn attempt_on(&self, work: Work<'_>, target: usize, which: Try<'_>) -> Result<Attempt, Unrun> {
        self.pools[target].run(work, &self.targets[target], &self.options, which, || self.stopped())
    }

    /// Why no more tests are to start.
    pub(super) fn stopped(&self) -> Option<&'static str> {
        match () {
            () if interruption().is_some() => Some(INTERRUPTED),
            () if self.reports.has_write_error() => Some("the results file cannot be written"),
            () if self.options.fail_fast && self.failed.load(Ordering::Relaxed) => {
                Some("an earlier test failed (--fail-fast)")
            }
            () => None,
        }
    }
}
