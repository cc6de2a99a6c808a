//! One entry of an expectations file, and what it matches.

use super::versions::{Versions, dotted};
use crate::results::Device;
use crate::text::typed_file::{Keyed, Scalar, Scalars, keyword};
use crate::{DeviceFacts, Failure, Kind};
use regex::Regex;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use wildmatch::WildMatch;

/// One test on one device.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub id: &'a str,
    /// The device's name in reports: the `DEVICE` of `ID@DEVICE`.
    pub device: &'a str,
    pub facts: &'a DeviceFacts,
}

/// What an entry expects of its tests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    #[default]
    Fail,
    Crash,
    Timeout,
    /// It may pass, or fail in any way.
    Flake,
    /// It is not to be run.
    Skip,
}

impl Outcome {
    pub fn of(failure: &Failure) -> Self {
        match failure.kind {
            Kind::Crash => Self::Crash,
            Kind::Timeout => Self::Timeout,
            _ => Self::Fail,
        }
    }

    /// How a test with these failures ended.
    pub fn ending(failures: &[Failure]) -> Self {
        failures.iter().map(Self::of).max().unwrap_or_default()
    }

    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// Names tests by their id or, if it holds an `@`, by `ID@DEVICE`.
#[derive(Debug, Clone)]
pub(crate) struct TestPattern {
    pub text: String,
    form: Matcher,
}

#[derive(Debug, Clone)]
enum Matcher {
    Glob(WildMatch),
    Regex(Regex),
}

impl TestPattern {
    /// `*` stands for any text.
    pub fn glob(text: &str) -> Self {
        Self { text: text.to_owned(), form: Matcher::Glob(WildMatch::new(text)) }
    }

    /// It may match anywhere.
    pub fn regex(text: &str) -> Result<Self, String> {
        let regex = Regex::new(text).map_err(|error| error.to_string())?;
        Ok(Self { text: text.to_owned(), form: Matcher::Regex(regex) })
    }

    pub(super) fn matches_on_any(&self, id: &str, devices: &[Device]) -> bool {
        let differing = if self.text.contains('@') { devices.len() } else { 1 };
        devices.iter().take(differing).any(|device| self.matches(id, &device.name))
    }

    pub fn matches(&self, id: &str, device: &str) -> bool {
        let matches = |name: &str| match &self.form {
            Matcher::Glob(glob) => glob.matches(name),
            Matcher::Regex(regex) => regex.is_match(name),
        };
        if self.text.contains('@') { matches(&format!("{id}@{device}")) } else { matches(id) }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Expectation {
    /// Part of the platform's name.
    #[serde(default)]
    pub(super) driver: String,
    #[serde(default)]
    pub versions: Keyed<Versions>,
    /// Part of the device's name, or its UUID or PCI address.
    #[serde(default)]
    device: String,
    #[serde(deserialize_with = "globs")]
    pub(super) tests: Vec<TestPattern>,
    #[serde(default, deserialize_with = "outcome")]
    pub status: Outcome,
    /// False for a defect that hangs or harms the device: only `--strict` then runs the test.
    #[serde(default = "yes")]
    pub(super) provoke: bool,
    /// Whether it holds for other versions too. By default only those that ship do.
    #[serde(default)]
    pub(super) carry_over: Option<bool>,
    /// The kinds of failure that it covers; all, if there are none.
    #[serde(default, deserialize_with = "kinds")]
    kinds: Vec<Kind>,
    /// Searched for in the failure's one-line form.
    #[serde(default, deserialize_with = "message")]
    pub(super) message: Option<Regex>,
    pub reason: String,
    #[serde(default)]
    pub clause: String,
    /// A test and options that show it, if the first of `tests` does not do so in every run.
    #[serde(default)]
    pub(super) shown_by: String,
    /// What else it takes for that test to show it, such as a kind of processor or a race.
    #[serde(default)]
    shown_when: String,
    /// Variables that turn the defect off. A random program that is right with them has that said in its failure.
    #[serde(default)]
    pub(super) workaround: BTreeMap<String, String>,
    /// `FILE:LINE` of a user's entry. Those that ship with a suite have none.
    #[serde(skip)]
    pub place: Option<String>,
}

fn yes() -> bool {
    true
}

fn globs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<TestPattern>, D::Error> {
    Scalars(|text: &str| Ok(TestPattern::glob(text.trim()))).deserialize(deserializer)
}

fn outcome<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
    Scalar(keyword).deserialize(deserializer)
}

fn kinds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Kind>, D::Error> {
    Scalars(keyword).deserialize(deserializer)
}

fn message<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    let compile = |text: &str| Regex::new(&format!("(?s){text}")).map_err(|error| error.to_string());
    Scalar(compile).deserialize(deserializer).map(Some)
}

/// Whether `name` holds `part`, in any letter case and with any kind of space.
pub(crate) fn holds(name: &str, part: &str) -> bool {
    let folded = |text: &str| text.to_lowercase().replace(char::is_whitespace, " ");
    part.is_empty() || folded(name).contains(&folded(part))
}

/// Whether `text` is part of the device's name, or is its UUID or PCI address.
pub(crate) fn is_device(facts: &DeviceFacts, text: &str) -> bool {
    holds(&facts.name, text) || facts.uuid.iter().chain(&facts.pci).any(|own| own.eq_ignore_ascii_case(text))
}

impl Expectation {
    /// An entry for every driver and device.
    pub(super) fn plain(test: TestPattern, status: Outcome, reason: String, place: String) -> Self {
        Self {
            driver: String::new(),
            versions: Keyed::default(),
            device: String::new(),
            tests: vec![test],
            status,
            provoke: true,
            carry_over: None,
            shown_by: String::new(),
            shown_when: String::new(),
            workaround: BTreeMap::new(),
            kinds: Vec::new(),
            message: None,
            reason,
            clause: String::new(),
            place: Some(place),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.tests.is_empty() || self.reason.trim().is_empty() {
            return Err("an entry needs tests and a reason".into());
        }
        self.versions.0.check()
    }

    /// Whether it is about this driver and device, in whatever version.
    pub(super) fn is_about(&self, facts: &DeviceFacts) -> bool {
        holds(&facts.platform, &self.driver) && is_device(facts, &self.device)
    }

    pub fn has_version(&self, facts: &DeviceFacts) -> bool {
        self.versions.0.contain(&facts.driver_version)
    }

    /// Whether it may hold for a version of this driver outside its range. One that ships must have the
    /// platform's whole name, since another driver of the same vendor numbers its versions otherwise.
    pub(super) fn may_carry_to(&self, facts: &DeviceFacts) -> bool {
        self.carry_over.unwrap_or(self.place.is_none())
            && self.status != Outcome::Skip
            && !dotted(&facts.driver_version).is_empty()
            && (self.place.is_some() || holds(&self.driver, facts.platform.trim()))
    }

    /// Whether this test meets the defect in every run, with any options.
    pub(super) fn is_always_shown_by(&self, id: &str) -> bool {
        let test = if self.shown_by.is_empty() { &self.tests[0].text } else { &self.shown_by };
        test == id && self.shown_when.is_empty() && self.status < Outcome::Flake
    }

    /// Whether it is about this test and device, in whatever version.
    pub(super) fn names(&self, subject: Subject<'_>) -> bool {
        self.tests.iter().any(|test| test.matches(subject.id, subject.device)) && self.is_about(subject.facts)
    }

    /// `ending` is how the failure's test ended. An entry that says only "it crashes" covers what went before.
    pub(super) fn explains(&self, failure: &Failure, ending: Outcome) -> bool {
        let expected = [Outcome::of(failure), Outcome::Flake].contains(&self.status);
        let kind_fits = self.kinds.is_empty() || self.kinds.contains(&failure.kind);
        kind_fits
            && match &self.message {
                // A fault of the test itself is no driver's defect, whatever it says.
                Some(_) if failure.kind == Kind::Harness => false,
                Some(message) => expected && message.is_match(&failure.to_string()),
                None => expected || self.status == ending,
            }
    }
}
