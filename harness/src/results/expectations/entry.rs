//! One entry of an expectations file, and what it matches.

use super::pattern::{Expression, TestPattern};
use super::versions::{Versions, dotted};
use crate::{DeviceFacts, Failure, Kind};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;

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

#[derive(Deserialize)]
pub(crate) struct Expectation {
    /// Part of the platform's name.
    #[serde(default)]
    pub(super) driver: String,
    #[serde(default)]
    pub versions: Versions,
    /// Part of the device's name, or its UUID or PCI address.
    #[serde(default)]
    device: String,
    pub(super) tests: Vec<TestPattern>,
    #[serde(default)]
    pub status: Outcome,
    /// False for a defect that hangs or harms the device: only `--strict` then runs the test.
    #[serde(default = "yes")]
    pub(super) provoke: bool,
    /// Whether it holds for other versions too. By default only those that ship do.
    #[serde(default)]
    pub(super) carry_over: Option<bool>,
    /// The kinds of failure that it covers; all, if there are none.
    #[serde(default)]
    kinds: Vec<Kind>,
    /// Searched for in the failure's one-line form.
    #[serde(default, deserialize_with = "message")]
    pub(super) message: Option<Expression>,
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

fn message<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Expression>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    text.map(|text| Expression::new(format!("(?s){text}")).map_err(D::Error::custom)).transpose()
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
            versions: Versions::default(),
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
        self.versions.check()
    }

    /// Whether it is about this driver and device, in whatever version.
    pub(super) fn is_about(&self, facts: &DeviceFacts) -> bool {
        holds(&facts.platform, &self.driver) && is_device(facts, &self.device)
    }

    pub fn has_version(&self, facts: &DeviceFacts) -> bool {
        self.versions.contain(&facts.driver_version)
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

    /// All that it says of the outcome of a test that it names.
    pub fn effect(&self) -> String {
        let Self { driver, versions, device, status, provoke, carry_over, kinds, .. } = self;
        let message = self.message.as_ref().map(|message| &message.text);
        let keys = (
            driver,
            &versions.from,
            &versions.to,
            device,
            status.word(),
            provoke,
            carry_over,
            kinds,
            message,
        );
        serde_json::json!(keys).to_string()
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
