//! The lines of a results file, other than a test's, which is a [`Record`](crate::results::record::Record).

use crate::results::Shard;
use crate::results::basis::Basis;
use crate::{DeviceFacts, Harm, Level};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The format's version, on the first line.
pub(super) const FORMAT: u32 = 1;

/// The first line. A measurement's has no settings, and that of a run that could not be made no `tests` either.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunLine {
    pub format: u32,
    #[serde(default)]
    pub clproof: String,
    #[serde(default)]
    pub started: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_divisor: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strict: Option<bool>,
    /// The least harm that fails a test, unless any does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fail_on: Option<Harm>,
    /// Whether it ran only what had failed before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_failed: bool,
    /// How many test lines a whole file has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tests: Option<usize>,
    /// In the place of `tests`, for `clproof fuzz`: for how long it was to start programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuzz_seconds: Option<f64>,
    /// For `clproof burn`: for how long it was to go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burn_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// A digest of the ids of all shards' tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    /// The rest of what decides its results. A file of an earlier release has none.
    #[serde(default, skip_serializing_if = "Basis::is_empty")]
    pub basis: Basis,
    /// In a merged file: what was missing from its parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
}

impl RunLine {
    /// Of a run that starts now, on this host.
    pub fn now() -> Self {
        Self {
            format: FORMAT,
            clproof: env!("CARGO_PKG_VERSION").into(),
            started: chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, true),
            host: sysinfo::System::host_name(),
            ..Self::default()
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct DeviceLine {
    #[serde(flatten)]
    pub facts: DeviceFacts,
    pub device: String,
    /// In a merged file: where its tests ran.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub hosts: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfiltered: bool,
}

/// One test pattern of a user's expectation, and whether the run had anything that it could match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExpectationLine {
    /// `FILE:LINE`.
    pub place: String,
    pub pattern: String,
    pub reason: String,
    pub names_a_test: bool,
    pub fits_a_device: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EndLine {
    pub exit_code: u8,
    pub verdict: String,
    pub seconds: f64,
}
