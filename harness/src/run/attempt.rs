//! What one try at a test gave, gathered from its worker's notes.

use crate::host::shortage::Strain;
use crate::suite::{Checkpoint, Note, Setting};
use crate::{Failure, Harm, Kind, Metric};
use std::collections::BTreeSet;

/// A bound on what one test can make the parent hold; real tests stay far below it.
const MAX_NOTES: usize = 20_000;

/// How many of the things that a test uses are kept. Few use more than a hundred.
const MAX_USES: usize = 300;

#[derive(Clone, Default)]
pub(super) struct Attempt {
    pub seconds: f64,
    pub checks: u64,
    pub failures: Vec<Failure>,
    pub warnings: Vec<String>,
    pub metrics: Vec<Metric>,
    /// Why the whole test did not apply.
    pub skip: Option<String>,
    /// Why sub-cases did not.
    pub skipped_cases: Vec<String>,
    pub output: String,
    /// The last sub-case to start.
    pub case: String,
    /// The reproducer for a crash or a hang.
    pub suspect: Option<Box<str>>,
    /// Where the test can go on after a crash.
    pub checkpoint: Option<Checkpoint>,
    /// A search has seen its failure come and go.
    pub is_flaky: bool,
    /// The calls, built-ins and features that it used.
    pub uses: BTreeSet<String>,
    /// The settings that it read.
    pub follows: BTreeSet<Setting>,
    /// Whether a crash or a hang now would come of an invalid call.
    pub is_invalid: bool,
    /// Of the last worker in which it failed.
    pub strain: Strain,
    /// Why it was stopped after a failure.
    pub cut_short: Option<String>,
}

impl Attempt {
    pub fn note(&mut self, note: Note) {
        fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
            if list.len() < MAX_NOTES && !list.contains(&item) {
                list.push(item);
            }
        }
        match note {
            Note::Case(case) => self.case = case,
            Note::Suspect(reproducer) => self.suspect = reproducer,
            Note::Checkpoint(checkpoint) => self.checkpoint = checkpoint,
            Note::Query(_) => {}
            Note::Uses(word) => self.uses.extend((self.uses.len() < MAX_USES).then_some(word)),
            Note::Follows(setting) => drop(self.follows.insert(setting)),
            Note::Invalid(is_invalid) => self.is_invalid = is_invalid,
            Note::Warning(text) => add(&mut self.warnings, text),
            Note::Skipped(reason) => add(&mut self.skipped_cases, reason),
            Note::Metric(metric) => add(&mut self.metrics, metric),
            Note::Failure(failure) => match self.failures.len() {
                ..MAX_NOTES => self.failures.push(failure),
                // Those left unread might be new, so this one matches no known defect.
                MAX_NOTES => self.failures.push(Failure::new(
                    Kind::Harness,
                    format!("at most {MAX_NOTES} failures"),
                    "more",
                )),
                _ => {}
            },
        }
    }

    pub fn end(&mut self, kind: Kind, actual: impl std::fmt::Display) {
        let case = std::mem::take(&mut self.case);
        let failure = Failure::new(kind, "the test to end", actual).input(case);
        let harm = self.is_invalid.then_some(Harm::InvalidCall);
        self.failures.push(Failure { reproducer: self.suspect.take(), harm, ..failure });
    }

    /// Adds those of another try's failures that it does not have.
    pub fn add_failures(&mut self, failures: impl IntoIterator<Item = Failure>) {
        for failure in failures {
            if !self.failures.contains(&failure) {
                self.failures.push(failure);
            }
        }
    }

    /// Adds what the test gave after a crash. A measurement of only that would mislead, and is left out.
    pub fn go_on(&mut self, rest: Self) {
        self.cut_short = rest.cut_short;
        self.strain = if rest.failures.is_empty() { self.strain } else { rest.strain };
        self.uses.extend(rest.uses);
        self.follows.extend(rest.follows);
        let Self { seconds, checks, mut failures, warnings, skip, skipped_cases, output, checkpoint, .. } =
            rest;
        // A crash stays last, even if it reads like an earlier one.
        let crash = failures.pop_if(|failure| failure.kind == Kind::Crash);
        self.add_failures(failures);
        if crash.is_some() || self.output.is_empty() {
            self.output = output;
        }
        self.failures.extend(crash);
        warnings.into_iter().for_each(|text| self.note(Note::Warning(text)));
        skipped_cases.into_iter().chain(skip).for_each(|reason| self.note(Note::Skipped(reason)));
        (self.seconds, self.checks, self.checkpoint) =
            (self.seconds + seconds, self.checks + checks, checkpoint);
    }

    pub fn timed_out(&self) -> bool {
        self.failures.iter().any(|failure| failure.kind == Kind::Timeout)
    }
}
