//! What a running test is given: the device, its settings, and the words to judge with.

use super::check::is_query;
use crate::cl::journal::{self, Entry};
use crate::cl::{CallError, Context, code_name, last_call, watching_call};
use crate::device::Capabilities;
use crate::{Check, Failure, Harm, Kind, Level, Metric, Need, Stop, Test};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::ops::{Deref, Range};

/// The bytes of reproducers after which a test makes no more.
const MAX_REPRODUCED: usize = 256 << 20;

/// The options of a run that a test can see.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub seed: u64,
    pub level: Level,
    pub memory_divisor: u64,
    /// Whether reproducers are wanted.
    pub reproduces: bool,
}

/// A setting that can change a test's result on the same driver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Seed,
    Level,
}

/// Where a test goes on if its worker dies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// Which of the test's resumable pieces of work it is in. The earlier ones are done.
    pub call: usize,
    /// The parts that are being tried.
    pub running: Range<usize>,
    /// The parts that are left to try, the next ones last.
    pub pending: Vec<Range<usize>>,
}

/// What a test tells the parent as it goes, so that a crash loses none of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    /// The sub-case now running, for the message if the worker dies.
    Case(String),
    Failure(Failure),
    Warning(String),
    /// A sub-case did not apply.
    Skipped(String),
    Metric(Metric),
    /// The reproducer for a crash or a hang from now on.
    Suspect(Option<Box<str>>),
    /// The query that is being made while the devices are listed.
    Query(Option<u32>),
    /// Where to go on after a crash from now on.
    Checkpoint(Option<Checkpoint>),
    /// A call, a built-in or a feature that the test is about to use for the first time.
    Uses(String),
    /// The test has read this setting.
    Follows(Setting),
    /// Whether a crash or a hang from now on comes of an invalid call.
    Invalid(bool),
}

/// A test's view of its device. It dereferences to the OpenCL [`Context`].
///
/// Only the `expect_*` methods and [`ensure`](Self::ensure) count as checks, and a test that
/// made none cannot pass.
pub struct TestContext<'a> {
    context: &'a Context,
    capabilities: &'a Capabilities,
    settings: Settings,
    id: &'a str,
    tell: &'a dyn Fn(Note),
    cases: RefCell<Vec<String>>,
    checks: Cell<u64>,
    failed: Cell<bool>,
    /// Whether an invalid call is being made, or has been accepted in this sub-case.
    is_invalid: Cell<bool>,
    /// The entry point of the last one.
    invalid_call: Cell<Option<&'static str>>,
    has_accepted_invalid: Cell<bool>,
    follows: RefCell<BTreeSet<Setting>>,
    reproduced: Cell<usize>,
    /// What the test needs, as far as a reproducer can state it.
    pub(crate) needs: Vec<Need>,
    /// Where an earlier worker died in this test.
    resume: Option<Checkpoint>,
    resumables: Cell<usize>,
    is_in_resumable: Cell<bool>,
}

impl Deref for TestContext<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.context
    }
}

impl<'a> TestContext<'a> {
    pub(crate) fn new(
        context: &'a Context,
        capabilities: &'a Capabilities,
        settings: Settings,
        id: &'a str,
        tell: &'a dyn Fn(Note),
    ) -> Self {
        Self {
            context,
            capabilities,
            settings,
            id,
            tell,
            cases: RefCell::default(),
            checks: Cell::new(0),
            failed: Cell::new(false),
            is_invalid: Cell::new(false),
            invalid_call: Cell::new(None),
            has_accepted_invalid: Cell::new(false),
            follows: RefCell::default(),
            reproduced: Cell::new(0),
            needs: Vec::new(),
            resume: None,
            resumables: Cell::new(0),
            is_in_resumable: Cell::new(false),
        }
    }

    pub(crate) fn of_test(self, test: &Test, resume: Option<Checkpoint>) -> Self {
        Self { needs: test.plain_needs().filter(Need::is_portable).collect(), resume, ..self }
    }

    pub(crate) fn checks(&self) -> u64 {
        self.checks.get()
    }

    /// Whether the test has reported a failure so far.
    pub fn has_failed(&self) -> bool {
        self.failed.get()
    }

    /// What the device claims that it can do.
    pub fn capabilities(&self) -> &'a Capabilities {
        self.capabilities
    }

    /// The run's level, or `quick` in a run at `smoke`.
    pub fn level(&self) -> Level {
        self.follow(Setting::Level);
        self.settings.level.within_a_test()
    }

    fn follow(&self, setting: Setting) {
        if self.follows.borrow_mut().insert(setting) {
            (self.tell)(Note::Follows(setting));
        }
    }

    /// What memory limits are divided by.
    pub fn memory_divisor(&self) -> u64 {
        self.settings.memory_divisor
    }

    /// The start of this test's random numbers, which depend only on the run's seed and the test's id.
    pub fn rng(&self) -> ChaCha8Rng {
        self.follow(Setting::Seed);
        rng_for(self.settings.seed, self.id)
    }

    /// Runs a sub-case. A failure is reported with `input` in front, and the test goes on, so that
    /// one defect cannot hide another. Sub-cases nest. Returns whether it ran to its end.
    pub fn case(&self, input: impl Display, body: impl FnOnce() -> Check) -> bool {
        self.enter_case(&input);
        self.leave_case(body())
    }

    fn enter_case(&self, input: &dyn Display) {
        self.set_invalid(false);
        self.cases.borrow_mut().push(input.to_string());
        (self.tell)(Note::Case(self.input()));
        journal::note(|| Entry::Enter);
    }

    fn leave_case(&self, result: Check) -> bool {
        let completed = result.is_ok();
        match result {
            Ok(()) => {}
            Err(Stop::Fail(failure)) => self.report(*failure),
            Err(Stop::Skip(reason)) => (self.tell)(Note::Skipped(reason)),
        }
        journal::note(|| Entry::Leave);
        self.cases.borrow_mut().pop();
        self.set_invalid(false);
        completed
    }

    /// A sub-case that checks another clause than the test's own.
    pub fn case_under(&self, rule: &str, input: impl Display, body: impl FnOnce() -> Check) -> bool {
        self.case(input, || body().map_err(|stop| stop.map_failure(|failure| failure.rule(rule))))
    }

    /// Says what comes next, for the message if the driver crashes or hangs. A sub-case says so by itself.
    pub fn doing(&self, input: impl Display) {
        (self.tell)(Note::Case(Failure::join(&self.input(), &input.to_string())));
    }

    /// Reports a failure and goes on.
    pub fn report(&self, mut failure: Failure) {
        if self.is_invalid.get() && failure.kind != Kind::WrongData {
            failure.harm.get_or_insert(Harm::InvalidCall);
        }
        self.failed.set(self.failed.get() || failure.kind != Kind::Shortfall);
        (self.tell)(Note::Failure(failure.input(self.input())));
    }

    /// Puts an encoded reproducer on a failure, if the run wants them.
    pub(crate) fn attach(
        &self,
        mut failure: Failure,
        reproducer: impl FnOnce() -> Option<Box<str>>,
    ) -> Failure {
        if self.settings.reproduces && self.reproduced.get() < MAX_REPRODUCED {
            failure.reproducer = reproducer();
            self.reproduced.update(|bytes| bytes + failure.reproducer.as_deref().map_or(0, str::len));
        }
        failure
    }

    /// Gives the encoded reproducer for a crash or a hang from now on, if the run wants them.
    pub(crate) fn suspect(&self, reproducer: impl FnOnce() -> Option<Box<str>>) {
        if self.settings.reproduces {
            (self.tell)(Note::Suspect(reproducer()));
        }
    }

    /// Numbers a piece of work that can go on after a crash, and gives what is left to do of `all`
    /// of it. Work within such work has no number, and a crash in it is put down to the outer piece.
    pub(crate) fn next_resumable(&self, all: Range<usize>) -> (Option<usize>, Vec<Range<usize>>) {
        if self.is_in_resumable.get() {
            return (None, vec![all]);
        }
        let call = self.resumables.replace(self.resumables.get() + 1);
        let pending = match &self.resume {
            Some(resume) if call < resume.call => Vec::new(),
            Some(resume) if call == resume.call => resume.pending.clone(),
            _ => vec![all],
        };
        (Some(call), pending)
    }

    /// Runs `body`, having said where a new worker is to go on if this one dies there.
    pub(crate) fn resumable<T>(&self, checkpoint: Option<Checkpoint>, body: impl FnOnce() -> T) -> T {
        if checkpoint.is_none() {
            return body();
        }
        (self.tell)(Note::Checkpoint(checkpoint));
        self.is_in_resumable.set(true);
        let result = body();
        self.is_in_resumable.set(false);
        (self.tell)(Note::Checkpoint(None));
        result
    }

    /// Reports something legal but harmful.
    pub fn warn(&self, text: impl Display) {
        let input = self.input();
        (self.tell)(Note::Warning(if input.is_empty() {
            text.to_string()
        } else {
            format!("{input}: {text}")
        }));
    }

    /// Puts a measurement on the test's record. `spread` has the value's unit.
    pub fn metric(&self, name: impl Into<String>, unit: &str, value: f64, spread: Option<f64>) {
        let spread = spread.filter(|spread| spread.is_finite());
        self.record(Metric { spread, ..Metric::new(name, unit, value) });
    }

    /// Puts a measurement on the test's record, with all that is known of it.
    pub fn record(&self, metric: Metric) {
        if metric.is_finite() {
            (self.tell)(Note::Metric(metric));
        } else {
            self.warn(format_args!("the measurement {} is not finite", metric.name));
        }
    }

    /// Checks a condition.
    pub fn ensure(&self, holds: bool, failure: impl FnOnce() -> Failure) -> Check {
        self.checks.set(self.checks.get() + 1);
        if holds {
            return Ok(());
        }
        let call = if self.is_invalid.get() { self.invalid_call.get() } else { last_call() };
        failed_after(call, failure())
    }

    /// Counts one check, and reports each of the failures that it found.
    pub fn expect_none(&self, failures: impl IntoIterator<Item = Failure>) {
        self.checks.set(self.checks.get() + 1);
        failures.into_iter().for_each(|failure| self.report(failure));
    }

    /// Checks a fact that the driver reported.
    pub fn expect_eq<T: PartialEq + Debug>(&self, what: impl Display, expected: T, actual: T) -> Check {
        self.ensure(expected == actual, || {
            Failure::new(Kind::WrongFact, format!("{expected:?}"), format!("{actual:?}")).input(what)
        })
    }

    /// Makes an invalid call, and checks that it is refused with one of `codes`.
    pub fn expect_refusal<T>(&self, call: impl FnOnce() -> Result<T, CallError>, codes: &[i32]) -> Check {
        self.expect_error(self.invalid_call(call), codes)
    }

    /// Makes an invalid call. A crash or a hang in it harms no valid program, and is reported so. If the
    /// driver accepts the call, that holds for all but wrong data until a sub-case starts or ends.
    pub fn invalid_call<T, E>(&self, call: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.start_invalid_call();
        let result = watching_call(call);
        self.end_invalid_call(result.is_ok());
        result
    }

    fn start_invalid_call(&self) {
        self.set_invalid(true);
        journal::note(|| Entry::Invalid);
    }

    fn end_invalid_call(&self, is_accepted: bool) {
        self.invalid_call.set(last_call());
        self.set_invalid(is_accepted);
        self.has_accepted_invalid.update(|has| has || is_accepted);
    }

    /// Reports that a release failed. After an invalid call that was accepted, that is most likely what the call has done.
    pub(crate) fn report_release(&self, error: String) {
        let harm = self.has_accepted_invalid.get().then_some(Harm::InvalidCall);
        self.report(Failure {
            harm,
            ..Failure::new(Kind::Refused, "CL_SUCCESS", error).input("releasing an object")
        });
    }

    fn set_invalid(&self, is_invalid: bool) {
        if self.is_invalid.replace(is_invalid) != is_invalid {
            (self.tell)(Note::Invalid(is_invalid));
        }
    }

    /// Checks that a call gave one of `codes`: where several errors apply, any is right. For an invalid
    /// call, [`expect_refusal`](Self::expect_refusal) also gives a crash its right harm.
    pub fn expect_error<T>(&self, result: Result<T, CallError>, codes: &[i32]) -> Check {
        self.expect_code(result.err(), codes)
    }

    fn expect_code(&self, error: Option<CallError>, codes: &[i32]) -> Check {
        let error = match error {
            Some(error) if error.has_no_signature() => return Err(error.into()),
            error => error,
        };
        self.ensure(error.as_ref().is_some_and(|error| codes.contains(&error.code)), || {
            let expected = codes.iter().map(|&code| code_name(code)).collect::<Vec<_>>().join(" or ");
            let suspects = Vec::from_iter(error.as_ref().map(|error| error.call.to_owned()));
            let actual = match error {
                None => "CL_SUCCESS".to_owned(),
                Some(error) => error.to_string(),
            };
            Failure { suspects, ..Failure::new(Kind::WrongError, expected, actual) }
        })
    }

    /// Checks data, and names the first wrong byte.
    pub fn expect_bytes(&self, what: impl Display, expected: &[u8], actual: &[u8]) -> Check {
        self.ensure(expected == actual, || byte_difference(expected, actual).input(what))
    }

    fn input(&self) -> String {
        self.cases.borrow().iter().fold(String::new(), |outer, inner| Failure::join(&outer, inner))
    }
}

/// A failure without suspects gets the last call as one, if that call's answer is what is wrong.
fn failed_after(call: Option<&str>, mut failure: Failure) -> Check {
    let is_answer =
        |call: &&str| failure.kind == Kind::WrongError || (failure.kind == Kind::WrongFact && is_query(call));
    if failure.suspects.is_empty() {
        failure.suspects = Vec::from_iter(call.filter(is_answer).map(str::to_owned));
    }
    Err(failure.into())
}

fn byte_difference(expected: &[u8], actual: &[u8]) -> Failure {
    if expected.len() != actual.len() {
        return Failure::new(Kind::WrongData, format!("{} bytes", expected.len()), actual.len());
    }
    let wrong = || (0..expected.len()).filter(|&at| expected[at] != actual[at]);
    let (first, last) = (wrong().next().unwrap_or(0), wrong().next_back().unwrap_or(0));
    let show = |bytes: &[u8]| format!("{:02x?}", &bytes[first..=last.min(first + 7)]).replace(',', "");
    Failure::new(
        Kind::WrongData,
        format!("{} at byte {first}", show(expected)),
        format!(
            "{} ({} of {} bytes wrong, the last at {last})",
            show(actual),
            wrong().count(),
            expected.len()
        ),
    )
}

/// The key is the seed and the id folded together, so it is the same on every machine and release.
pub(super) fn rng_for(seed: u64, id: &str) -> ChaCha8Rng {
    let mut key = [0u8; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    for (at, byte) in id.bytes().enumerate() {
        let cell = &mut key[8 + at % 24];
        *cell = cell.wrapping_mul(31).wrapping_add(byte);
    }
    ChaCha8Rng::from_seed(key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;

    #[test]
    fn random_numbers_follow_seed_and_id() {
        let first = |seed, id| rng_for(seed, id).next_u64();
        assert_eq!(first(1, "a::b::c"), first(1, "a::b::c"));
        assert_ne!(first(1, "a::b::c"), first(2, "a::b::c"));
        assert_ne!(
            first(1, "buffer_flags::sequence::random_1"),
            first(1, "buffer_flags::sequence::random_2")
        );
    }

    #[test]
    fn a_difference_names_its_place_and_extent() {
        assert_eq!(
            byte_difference(&[0, 1, 2, 3, 4], &[0, 0xff, 2, 9, 4]).to_string(),
            "expected [01 02 03] at byte 1, got [ff 02 09] (2 of 5 bytes wrong, the last at 3)"
        );
        assert_eq!(byte_difference(&[0], &[]).to_string(), "expected 1 bytes, got 0");
    }
}
