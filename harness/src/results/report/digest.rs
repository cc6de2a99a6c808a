//! What every report says of a run: its verdict, and the lists of findings.

use super::opening::{MetDefect, Sentence, known_defects, opening};
use super::reason;
use crate::host::INTERRUPTED;
use crate::results::causes::{Cause, causes};
use crate::results::compare::{Comparison, Finding, Section, counterparts, outliers, stale_expectations};
use crate::results::record::{Record, Status};
use crate::results::{Device, Results, RunLine};
use crate::text::{counted, listed, shortened};
use crate::{Failure, Harm, printable};
use std::collections::{BTreeMap, BTreeSet};

/// How many of a run's problems its headline spells out.
const PROBLEMS_IN_HEADLINE: usize = 3;

/// How much of a find's message is shown, so that its command has room.
const FIND_CHARACTERS: usize = 120;

/// How many tests ended each way.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub(super) struct Tally {
    pub pass: usize,
    pub warn: usize,
    pub skip: usize,
    pub known: usize,
    pub fail: usize,
    pub not_run: usize,
    /// The gravest among failures and known defects.
    pub harm: Option<Harm>,
}

impl Tally {
    pub const HEADINGS: [&str; 6] = ["pass", "warn", "skip", "known", "fail", "not run"];

    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut tally = Self::default();
        for record in records {
            *match record.status {
                Status::Pass => &mut tally.pass,
                Status::Warn => &mut tally.warn,
                Status::Skip => &mut tally.skip,
                Status::KnownDefect => &mut tally.known,
                Status::Fail | Status::Crash | Status::Timeout => &mut tally.fail,
                Status::NotRun => &mut tally.not_run,
            } += 1;
            tally.harm = tally.harm.into_iter().chain(record.harm()).min();
        }
        tally
    }

    pub fn counts(self) -> [usize; 6] {
        [self.pass, self.warn, self.skip, self.known, self.fail, self.not_run]
    }

    /// The harm, if a valid program suffers it.
    pub fn grave_harm(self) -> Option<Harm> {
        self.harm.filter(|harm| harm.is_grave())
    }

    /// The counts that are not 0, gravest first: `2 failed`, `129 passed`.
    pub fn phrases(self) -> Vec<String> {
        let Self { pass, warn, skip, known, fail, not_run, .. } = self;
        let all = [
            (fail, "failed"),
            (not_run, "not run"),
            (pass + warn, "passed"),
            (known, "known"),
            (skip, "skipped"),
        ];
        all.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect()
    }
}

pub(super) struct Verdict {
    pub code: u8,
    pub headline: String,
    pub tally: Tally,
    /// What is wrong with the run as a whole, though no test failed for it.
    pub problems: Vec<String>,
}

impl Verdict {
    /// `may_skip` lets a device skip everything.
    pub fn of(results: &Results, may_skip: bool) -> Self {
        let tally = Tally::of(results.records());
        let mut problems = results.run.problems.clone();
        let not_run = results.records().find(|record| record.status == Status::NotRun);
        problems.extend(not_run.filter(|_| tally.fail == 0).map(|record| record.skipped.join("; ")));
        for device in results.devices.iter().filter(|device| !may_skip && !device.records.is_empty()) {
            if device.records.iter().all(|record| record.status == Status::Skip) {
                problems.push(format!("{} skipped every test, so nothing is proved of it", device.title()));
            }
        }
        if problems.is_empty() && results.records().next().is_none() {
            problems.push("no test ran".into());
        }
        let problems: Vec<String> = problems.iter().map(|problem| shortened(problem, 2000)).collect();
        let incomplete = || {
            let more = if problems.len() > PROBLEMS_IN_HEADLINE { "; and more" } else { "" };
            let first = &problems[..problems.len().min(PROBLEMS_IN_HEADLINE)];
            format!("INCOMPLETE, {}{more}", printable(&first.join("; ")))
        };
        let tolerated = results.records().filter(|record| record.was_tolerated()).count();
        let (code, headline) = match () {
            () if !results.run.problems.is_empty() => (2, incomplete()),
            () if tally.fail > 0 => (1, failed(results, tally.fail)),
            () if !problems.is_empty() => (2, incomplete()),
            () if tolerated > 0 => {
                (0, format!("{} below the harm that fails the run", counted(tolerated, "failure")))
            }
            () if tally.known > 0 => {
                let defects = results.devices.iter().map(|device| known_defects(device).len()).sum();
                (0, format!("no new failures, {}", counted(defects, "known defect")))
            }
            () => (0, "ok".to_owned()),
        };
        Self { code, headline, tally, problems }
    }

    /// Says that a signal has ended the run, whatever else there is to say.
    pub fn interrupt(&mut self, signal: u8) {
        self.code = 128 + signal;
        if self.problems.is_empty() && self.tally.not_run > 0 {
            self.headline += &format!("; INCOMPLETE, {INTERRUPTED}");
            self.problems.push(INTERRUPTED.into());
        }
    }

    pub fn counts(&self) -> String {
        let Tally { pass, warn, skip, known, fail, not_run, .. } = self.tally;
        format!(
            "{} passed ({warn} with warnings); {fail} failed; {known} with known defects; {skip} skipped; {not_run} not run",
            pass + warn
        )
    }

    pub fn line(&self) -> String {
        format!("{}. {}", self.headline, self.counts())
    }
}

fn failed(results: &Results, count: usize) -> String {
    let flakes = results.records().filter(|record| record.flaky && record.status.is_failure()).count();
    let flaky = if flakes > 0 { format!(" ({flakes} flaky)") } else { String::new() };
    format!("FAILED, {}{flaky}", counted(count, "test"))
}

/// `ID`, or `ID and 3 more`.
pub(super) fn first_of(records: &[&Record]) -> String {
    let more = if records.len() > 1 { format!(" and {} more", records.len() - 1) } else { String::new() };
    format!("{}{more}", records[0].id)
}

/// A run, with all that is concluded from it.
pub(super) struct Digest<'a> {
    pub results: &'a Results,
    pub verdict: Verdict,
    pub comparison: Option<Comparison>,
    pub outliers: Section,
    /// What a run with another seed found, and this one did not.
    pub finds: Section,
    unexplored: Section,
    stale: [Section; 3],
    /// Of each device's failures.
    causes: Vec<Vec<Cause<'a>>>,
}

impl<'a> Digest<'a> {
    pub fn of(results: &'a Results, may_skip: bool) -> Self {
        Self {
            results,
            verdict: Verdict::of(results, may_skip),
            comparison: None,
            outliers: Section::new("Outliers among like devices", outliers(results)),
            finds: Section {
                is_of_another_run: true,
                ..Section::new("Finds of the exploring seed", Vec::new())
            },
            unexplored: Section::new("", Vec::new()),
            stale: stale_expectations(results),
            causes: results.devices.iter().map(causes).collect(),
        }
    }

    /// Each device, with the likely causes of its failures.
    pub fn devices(&self) -> Vec<(&'a Device, &[Cause<'a>])> {
        self.results.devices.iter().zip(self.causes.iter().map(Vec::as_slice)).collect()
    }

    /// What a report says first, of all devices together.
    pub fn opening(&self) -> Vec<Sentence> {
        opening(&self.devices(), &Vec::from_iter(&self.finds.findings), self.results.run.level)
    }

    /// The same of one device.
    pub fn opening_of(&self, own @ (device, _): (&'a Device, &[Cause<'a>])) -> Vec<Sentence> {
        let finds = Vec::from_iter(self.finds.findings.iter().filter(|find| find.device == device.name));
        opening(&[own], &finds, self.results.run.level)
    }

    /// Takes in a run with another seed. What fails only there is a find, and leaves the verdict as it is.
    pub fn explored(&mut self, explored: &Results) {
        let (finds, mut problems) = (&mut self.finds.findings, explored.run.problems.clone());
        if explored.run.seed.is_some() && explored.run.seed == self.results.run.seed {
            problems.push("it has the same seed as the run itself".into());
        }
        for (device, own) in explored.devices.iter().zip(counterparts(explored, self.results)) {
            let driver =
                |device: &Device| (device.facts.platform.clone(), device.facts.driver_version.clone());
            if own.is_none_or(|own| driver(own) != driver(device)) {
                problems.push(format!("{} is not in the run itself", device.title()));
            }
            let is_find = |record: &&Record| {
                let own = own.and_then(|own| own.record(&record.id)).filter(|own| own.status.is_failure());
                record.status.is_failure() && own.is_none_or(|own| record.new_harm() < own.new_harm())
            };
            for record in device.records.iter().filter(is_find) {
                let text =
                    format!("{}; again: {}", shortened(&reason(record), FIND_CHARACTERS), record.repeat);
                finds.push(
                    Finding::new(&own.unwrap_or(device).name, &record.id, text).of_harm(record.new_harm()),
                );
            }
        }
        finds.sort_by_key(Finding::gravity);
        let problems = problems.iter().map(|problem| Finding::new("", "", problem));
        self.unexplored = Section::new("Problems of the exploring run", problems.collect());
    }

    /// Each likely cause with the smallest test that shows it, the gravest first.
    pub fn causes(&self) -> Section {
        let mut findings = Vec::new();
        for (device, causes) in self.devices() {
            // A call that is wrong for valid and for invalid arguments is one cause, as in the opening.
            let mut tests = BTreeMap::<&str, usize>::new();
            causes.iter().for_each(|cause| *tests.entry(&cause.name).or_default() += cause.records.len());
            findings.extend(causes.iter().filter_map(|cause| {
                let text =
                    format!("{}, in {}", cause.name, counted(tests.remove(cause.name.as_str())?, "test"));
                Some(Finding::new(&device.name, &cause.records[0].id, text).of_harm(cause.harm()))
            }));
        }
        findings.sort_by_key(Finding::gravity);
        Section { is_bad: true, ..Section::new("Likely causes, each with its smallest test", findings) }
    }

    /// The lists that have something to say, beside those of a comparison.
    pub fn remarks(&self) -> impl Iterator<Item = &Section> {
        [&self.finds, &self.unexplored, &self.outliers]
            .into_iter()
            .chain(&self.stale)
            .filter(|section| !section.findings.is_empty())
    }

    pub fn changes(&self) -> impl Iterator<Item = &Section> {
        self.comparison.iter().flat_map(|comparison| &comparison.sections)
    }

    /// The gravest thing to say, and the exit code that it stands for.
    pub fn headline(&self) -> (&str, u8) {
        match &self.comparison {
            Some(comparison) if comparison.has_regressed && self.verdict.code < 2 => {
                (&comparison.headline, 1)
            }
            _ => (&self.verdict.headline, self.verdict.code),
        }
    }

    /// Failed tests with their devices, gravest first.
    pub fn failures(&self) -> Vec<(&'a Device, &'a Record)> {
        let all = self
            .results
            .devices
            .iter()
            .flat_map(|device| device.records.iter().map(move |record| (device, record)));
        let mut failed: Vec<_> = all.filter(|(_, record)| record.status.is_failure()).collect();
        failed.sort_by_key(|(_, record)| (record.failures.first().map(Failure::gravity), &record.id));
        failed
    }

    /// The gravest first.
    pub fn known_defects(&self) -> Section {
        let mut findings = Vec::new();
        for device in &self.results.devices {
            findings.extend(known_defects(device).into_iter().map(|MetDefect { defect, records }| {
                let more =
                    if records.len() > 1 { format!(" (in {} tests)", records.len()) } else { String::new() };
                Finding::new(&device.name, &records[0].id, format!("{defect}{more}")).of_harm(defect.harm())
            }));
        }
        findings.sort_by_key(Finding::gravity);
        Section::new("Known defects", findings)
    }

    /// Each with the devices that claim it.
    pub fn untested_extensions(&self) -> Section {
        let mut all = BTreeMap::<&str, Vec<&str>>::new();
        for device in &self.results.devices {
            for name in self.results.untested_extensions(device) {
                all.entry(name).or_default().push(&device.name);
            }
        }
        let finding = |(name, devices)| Finding::new("", name, format!("on {}", listed(devices, 3)));
        Section::new(
            "Extensions that are claimed and were not tested",
            all.into_iter().map(finding).collect(),
        )
    }

    /// Each suite, with its tally on each device.
    pub fn matrix(&self) -> BTreeMap<&'a str, Vec<Tally>> {
        let mut matrix = BTreeMap::new();
        let empty = || vec![Tally::default(); self.results.devices.len()];
        for (at, device) in self.results.devices.iter().enumerate() {
            for records in device.suites() {
                matrix.entry(records[0].suite()).or_insert_with(empty)[at] = Tally::of(records);
            }
        }
        matrix
    }

    /// The devices that are outliers, each with a suite in which it is; with `""` for its facts.
    pub fn odd_cells(&self) -> BTreeSet<(&str, &str)> {
        let findings = self.outliers.findings.iter();
        findings
            .map(|finding| (finding.device.as_str(), crate::results::record::suite_of(&finding.test)))
            .collect()
    }

    /// When and how the run was made.
    pub fn circumstances(&self) -> String {
        let RunLine { clproof, started, level, seed, shard, fuzz_seconds, burn_seconds, .. } =
            &self.results.run;
        let parts = [
            Some(counted(self.results.devices.len(), "device")),
            fuzz_seconds.map(|seconds| {
                let programs = self.results.records().map(|record| record.checks as usize).sum();
                format!("{} in {seconds} s of fuzzing", counted(programs, "random program"))
            }),
            burn_seconds.map(|seconds| format!("a burn of {seconds} s")),
            level.map(|level| format!("level {level}")),
            seed.map(|seed| format!("seed {seed}")),
            shard.map(|shard| format!("shard {shard}")),
            Some(format!("started {started}")),
            Some(format!("clproof {clproof}")),
        ];
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
