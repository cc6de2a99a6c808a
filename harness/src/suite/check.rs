//! What a check yields: nothing, a failure, or a reason to skip.

use super::Harm;
use crate::cl::{CallError, OUT_OF_MEMORY};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// The result of a test, or of one of its sub-cases.
pub type Check<T = ()> = Result<T, Stop>;

/// Why a test or a sub-case ended early.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The driver broke a rule.
    Fail(Box<Failure>),
    /// The device cannot run this, for the reason given.
    Skip(String),
}

impl Stop {
    /// Says what was done, in front of what a failure says so far.
    pub fn after(self, input: impl Display) -> Self {
        self.map_failure(|failure| failure.input(input))
    }

    /// Changes a failure, and leaves a skip as it is.
    pub(super) fn map_failure(self, change: impl FnOnce(Failure) -> Failure) -> Self {
        match self {
            Self::Fail(failure) => change(*failure).into(),
            skip => skip,
        }
    }
}

/// Says what the failure of a check does to a program.
pub trait Harms {
    /// Gives a failure this harm, where its kind would suggest another.
    fn harms(self, harm: Harm) -> Self;
}

impl<T> Harms for Check<T> {
    fn harms(self, harm: Harm) -> Self {
        self.map_err(|stop| stop.map_failure(|failure| failure.with_harm(harm)))
    }
}

/// Ends a test or a sub-case that does not apply to the device.
pub fn skip<T>(reason: impl Into<String>) -> Check<T> {
    Err(Stop::Skip(reason.into()))
}

/// The kinds of failure, gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A call succeeded and the bytes or numbers are wrong.
    WrongData,
    /// The worker process died, or the device stopped answering.
    Crash,
    /// The test did not end in time.
    Timeout,
    /// A valid call returned an error.
    Refused,
    /// A query's answer is wrong.
    WrongFact,
    /// An invalid call succeeded, or returned the wrong code.
    WrongError,
    /// Less memory was proved than advertised. That is legal: a warning, unless the run is `--strict`.
    Shortfall,
    /// The test itself went wrong: it panicked or checked nothing.
    Harness,
    /// A measurement missed a floor that the user set.
    Floor,
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongData => "wrong data",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Refused => "valid call refused",
            Self::WrongFact => "wrong fact",
            Self::WrongError => "missing or wrong error",
            Self::Shortfall => "less than advertised",
            Self::Harness => "test error",
            Self::Floor => "floor missed",
        })
    }
}

/// One broken rule, worded to be read without the source at hand.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub kind: Kind,
    /// What was done. The enclosing sub-cases put their words in front.
    pub input: String,
    /// What the rule asks for.
    pub expected: String,
    /// What happened.
    pub actual: String,
    /// The clause. If left empty, it is that of the enclosing sub-case or test.
    pub rule: String,
    /// Where the test has said so. A record has it in any case; a file of an earlier release does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) harm: Option<Harm>,
    /// What it points at by itself: the call that gave a wrong answer, or the constructs of a reduced program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) suspects: Vec<String>,
    /// Of a crash or a hang: the frames of its thread, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) backtrace: Vec<String>,
    /// On its way from the worker to the parent, which takes it off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reproducer: Option<Box<str>>,
    /// What a refused call returned, or else `CL_SUCCESS`. Only the worker knows it.
    #[serde(skip)]
    pub(crate) code: i32,
}

impl Failure {
    /// A failure that reads "expected `expected`, got `actual`".
    pub fn new(kind: Kind, expected: impl Display, actual: impl Display) -> Self {
        let (expected, actual) = (expected.to_string(), actual.to_string());
        Self {
            kind,
            input: String::new(),
            expected,
            actual,
            rule: String::new(),
            harm: None,
            suspects: Vec::new(),
            backtrace: Vec::new(),
            reproducer: None,
            code: opencl_sys::CL_SUCCESS,
        }
    }

    /// What it does to a program. A fault of the test itself and a missed floor have no harm.
    pub fn harm(&self) -> Option<Harm> {
        Harm::of(self.kind).map(|usual| self.harm.unwrap_or(usual))
    }

    /// Says what it does to a program, where its kind would suggest something else.
    pub fn with_harm(self, harm: Harm) -> Self {
        Self { harm: Some(harm), ..self }
    }

    /// Names the likely cause, where the test knows it better than its calls tell. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn suspecting(self, cause: &str) -> Self {
        Self { suspects: vec![cause.to_owned()], ..self }
    }

    /// By which failures are ordered, the gravest first. One with no harm comes last.
    pub(crate) fn gravity(&self) -> (u8, Kind) {
        (Harm::rank(self.harm()), self.kind)
    }

    pub(crate) fn of_panic(panic: &(dyn std::any::Any + Send)) -> Self {
        Self::new(Kind::Harness, "the test to end", format!("a panic: {}", crate::text::panic_text(panic)))
    }

    /// Says what was done, in front of anything said so far.
    pub fn input(mut self, input: impl Display) -> Self {
        self.input = Self::join(&input.to_string(), &self.input);
        self
    }

    /// Whether a call was refused with one of the codes by which a driver may run out of memory.
    /// Only the worker that met it knows. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn is_out_of_memory(&self) -> bool {
        self.is_refusal_with(&OUT_OF_MEMORY)
    }

    /// Whether a call was refused with one of these codes. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn is_refusal_with(&self, codes: &[i32]) -> bool {
        codes.contains(&self.code)
    }

    pub(crate) fn join(outer: &str, inner: &str) -> String {
        format!("{outer}{}{inner}", if outer.is_empty() || inner.is_empty() { "" } else { ", " })
    }

    /// Names the clause, unless one is named already.
    pub fn rule(mut self, rule: impl Display) -> Self {
        if self.rule.is_empty() {
            self.rule = rule.to_string();
        }
        self
    }
}

/// The one line that a known defect's `message` is matched against.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.input.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}expected {}, got {}", self.input, self.expected, self.actual)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Fail(Box::new(failure))
    }
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        let (code, suspects) = (error.code, vec![error.call.to_owned()]);
        let failure = match code {
            opencl_sys::CL_SUCCESS => {
                Self::new(Kind::WrongFact, format!("a well-formed result from {}", error.call), error.detail)
            }
            _ if is_query(error.call) => {
                Self::new(Kind::Refused, "CL_SUCCESS", error).with_harm(Harm::WrongFact)
            }
            _ => Self::new(Kind::Refused, "CL_SUCCESS", error),
        };
        Self { code, suspects, ..failure }
    }
}

/// Whether an entry point is one of the `clGet...Info`.
pub(super) fn is_query(call: &str) -> bool {
    call.starts_with("clGet") && call.ends_with("Info")
}

impl From<CallError> for Stop {
    fn from(error: CallError) -> Self {
        if error.has_no_signature() { Self::Skip(error.detail) } else { Failure::from(error).into() }
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fail(failure) => failure.fmt(f),
            Self::Skip(reason) => reason.fmt(f),
        }
    }
}
