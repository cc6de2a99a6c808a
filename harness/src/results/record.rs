//! The one record that a test leaves on a device. Every report is made from these.

use super::basis::Basis;
use crate::suite::Setting;
use crate::{Failure, Harm, Kind, Level, Metric};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// How a test ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Pass,
    /// It met something legal but harmful, or failed only in ways that `--fail-on` lets pass.
    Warn,
    Skip,
    /// Every failure in it is a known defect of the driver.
    KnownDefect,
    Fail,
    Crash,
    Timeout,
    /// The run or the device ended first.
    NotRun,
}

impl Status {
    /// Of a test that failed in these ways.
    pub fn of_failures(failures: &[Failure]) -> Self {
        let ended = |kind| failures.iter().any(|failure| failure.kind == kind);
        match () {
            () if ended(Kind::Crash) => Self::Crash,
            () if ended(Kind::Timeout) => Self::Timeout,
            () => Self::Fail,
        }
    }

    pub fn is_pass(self) -> bool {
        matches!(self, Self::Pass | Self::Warn)
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Fail | Self::Crash | Self::Timeout)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Warn => "WARN",
            Self::Skip => "SKIP",
            Self::KnownDefect => "KNOWN",
            Self::Fail => "FAIL",
            Self::Crash => "CRASH",
            Self::Timeout => "TIMEOUT",
            Self::NotRun => "NOT RUN",
        }
    }
}

/// Whom `clproof diagnose` finds at fault, the gravest last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Blame {
    None,
    Undecided,
    Kernel,
    Driver,
}

impl Blame {
    pub const ALL: [Self; 4] = [Self::Driver, Self::Kernel, Self::Undecided, Self::None];
}

impl std::fmt::Display for Blame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A known defect that a test met.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KnownDefect {
    pub reason: String,
    pub clause: String,
    /// How many failures it explains.
    pub count: usize,
    /// The gravest of them; none where the defect was not provoked.
    pub example: Option<Failure>,
    /// A file of an earlier release has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
    /// The versions of the driver for which it is listed, if this one is not among them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub carried_from: String,
}

impl KnownDefect {
    /// One that is not provoked hangs or harms the device.
    pub fn harm(&self) -> Option<Harm> {
        self.harm.or_else(|| self.example.as_ref().map_or(Some(Harm::Breaks), Failure::harm))
    }
}

/// Its reason, and where it is carried over from.
impl std::fmt::Display for KnownDefect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.reason)?;
        if self.carried_from.is_empty() {
            Ok(())
        } else {
            write!(f, " [carried over from {}]", self.carried_from)
        }
    }
}

/// A pattern in a user's expectations which says that a test fails.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Listed {
    /// The entry's `FILE:LINE`.
    pub place: String,
    pub pattern: String,
    /// Whether the test failed as the entry says.
    pub met: bool,
}

/// The runs of a test under `--repeat`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Runs {
    pub made: u32,
    pub failed: u32,
    /// Those that met only known defects.
    pub known: u32,
}

pub(crate) fn suite_of(id: &str) -> &str {
    id.split(':').next().unwrap_or_default()
}

pub(crate) fn group_of(id: &str) -> &str {
    id.rsplit_once("::").map_or(id, |(group, _)| group)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub id: String,
    /// The device's name in reports.
    pub device: String,
    pub status: Status,
    pub seconds: f64,
    #[serde(default)]
    pub checks: u64,
    #[serde(default)]
    pub metrics: Vec<Metric>,
    /// The failures that no known defect explains, gravest first, and under `--strict` then those that one does.
    /// Only the first few are kept, and the first of each kind and harm.
    #[serde(default)]
    pub failures: Vec<Failure>,
    /// How many there were.
    #[serde(default)]
    pub failure_count: usize,
    #[serde(default)]
    pub known_defects: Vec<KnownDefect>,
    #[serde(default)]
    pub warnings: Vec<String>,
    /// Why it, or some of its sub-cases, did not run.
    #[serde(default)]
    pub skipped: Vec<String>,
    /// The end of what the driver printed, where the test did not pass.
    #[serde(default)]
    pub output: String,
    /// The command that repeats it, where it did not pass.
    #[serde(default)]
    pub repeat: String,
    /// The YAML file that `--repro` wrote for it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reproducer: String,
    /// It failed and then passed when run again, or it failed and is listed as a flake.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listed: Vec<Listed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<Runs>,
    /// The reasons of defects that were carried over from another version, and that it should have shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<String>,
    /// The calls, built-ins and features that it used, with spaces between them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub uses: String,
    /// Those that it tested where the device has them, unless it was skipped.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub extensions: BTreeSet<String>,
    /// The settings that it read. A file of an earlier release does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<BTreeSet<Setting>>,
    /// The least level that runs it, unless that is the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// What decides its result, beside what the run's and the device's lines say.
    #[serde(default, skip_serializing_if = "Basis::is_empty")]
    pub basis: Basis,
    /// The verdict of `clproof diagnose`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blame: Option<Blame>,
    /// The sentences that bear that out, the weightiest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<String>,
}

impl Record {
    pub fn new(id: &str, device: &str, status: Status) -> Self {
        Self {
            id: id.to_owned(),
            device: device.to_owned(),
            status,
            seconds: 0.0,
            checks: 0,
            metrics: Vec::new(),
            failures: Vec::new(),
            failure_count: 0,
            known_defects: Vec::new(),
            warnings: Vec::new(),
            skipped: Vec::new(),
            output: String::new(),
            repeat: String::new(),
            reproducer: String::new(),
            flaky: false,
            listed: Vec::new(),
            runs: None,
            gone: Vec::new(),
            uses: String::new(),
            extensions: BTreeSet::new(),
            follows: None,
            level: None,
            basis: Basis::default(),
            blame: None,
            evidence: Vec::new(),
        }
    }

    /// The record of a test that did not run, and why.
    pub fn unrun(id: &str, device: &str, status: Status, reason: &str) -> Self {
        Self { skipped: vec![reason.to_owned()], ..Self::new(id, device, status) }
    }

    pub fn suite(&self) -> &str {
        suite_of(&self.id)
    }

    /// Its id without the last part.
    pub fn group(&self) -> &str {
        group_of(&self.id)
    }

    pub fn has_run(&self) -> bool {
        !matches!(self.status, Status::Skip | Status::NotRun)
    }

    /// Whether its result may have been another with another value of this setting.
    pub fn may_follow(&self, setting: Setting) -> bool {
        self.follows.as_ref().is_none_or(|follows| follows.contains(&setting))
    }

    /// Its failures, unless a diagnosis has found no fault of the driver in them. Only these have a harm.
    fn drivers_failures(&self) -> &[Failure] {
        if self.blame.is_none_or(|blame| blame == Blame::Driver) { &self.failures } else { &[] }
    }

    /// The driver's failures, and the example of each known defect.
    pub fn every_failure(&self) -> impl Iterator<Item = &Failure> {
        self.drivers_failures().iter().chain(self.known_defects.iter().flat_map(|defect| &defect.example))
    }

    /// Whether it has failures that `--fail-on` let pass.
    pub fn was_tolerated(&self) -> bool {
        !self.failures.is_empty() && !self.status.is_failure()
    }

    /// Whether it passed, and not by way of `--fail-on`.
    pub fn is_clean_pass(&self) -> bool {
        self.status.is_pass() && self.failures.is_empty()
    }

    /// The harm of the failure that stands for it in reports.
    pub fn new_harm(&self) -> Option<Harm> {
        self.drivers_failures().first()?.harm()
    }

    /// The same, unless its failures are only the known defects that `--strict` adds.
    pub fn unexplained_harm(&self) -> Option<Harm> {
        let is_added =
            |defect: &&KnownDefect| defect.example.as_ref().is_some_and(|own| self.failures.contains(own));
        let explained: usize = self.known_defects.iter().filter(is_added).map(|defect| defect.count).sum();
        self.new_harm().filter(|_| self.failure_count > explained)
    }

    /// The gravest harm of its failures and known defects.
    pub fn harm(&self) -> Option<Harm> {
        self.known_defects
            .iter()
            .filter_map(KnownDefect::harm)
            .chain(self.drivers_failures().iter().filter_map(Failure::harm))
            .min()
    }

    pub fn word(&self) -> &'static str {
        if self.flaky && self.status.is_failure() { "FLAKE" } else { self.status.word() }
    }

    /// Whether it has a failure that nothing explains. A `strict` run counts known defects as failures too.
    pub fn is_news(&self, strict: bool) -> bool {
        let explained = if strict { self.known_defects.iter().map(|defect| defect.count).sum() } else { 0 };
        self.status.is_failure() && self.failure_count > explained
    }

    /// The place of an entry that names this very test as failing, if it passed.
    pub fn passed_against(&self) -> Option<&str> {
        let by_name = |listed: &&Listed| listed.pattern.split('@').next() == Some(&self.id);
        self.listed.iter().find(by_name).filter(|_| self.status.is_pass()).map(|listed| listed.place.as_str())
    }

    pub fn gravest(&self) -> Option<Kind> {
        self.failures.iter().map(|failure| failure.kind).min()
    }
}
