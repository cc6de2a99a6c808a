//! JUnit XML: a `testsuite` for each suite on each device.

use super::digest::Digest;
use super::{details, reason};
use crate::printable;
use crate::results::record::{Record, Status};
use crate::results::{Device, Results};
use crate::text::{counted, printable_lines, shortened};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

/// GitLab refuses a file of 30 MB. That also keeps it far below GitLab's 500,000 cases.
const MAX_BYTES: usize = 28_000_000;
/// More than the tags of a case take, and than a suite takes with its properties and its folded cases.
const CASE_BYTES: usize = 250;
const SUITE_BYTES: usize = 7500;
const MAX_PROPERTY: usize = 200;
const MAX_SUMMARY: usize = 1500;

pub(super) fn write(file: impl Write, digest: &Digest<'_>) -> std::io::Result<()> {
    write_within(file, digest, MAX_BYTES)
}

fn write_within(mut file: impl Write, digest: &Digest<'_>, most_bytes: usize) -> std::io::Result<()> {
    let (results, mut report) = (digest.results, Report::new("clproof"));
    let mut room = CaseBudget::new(results, most_bytes);
    for own @ (device, _) in digest.devices() {
        let mut suites: Vec<_> = device.suites().map(|records| suite(device, records, &mut room)).collect();
        // The format has no text for a whole file or device.
        if let Some(first) = suites.first_mut() {
            let sentences: Vec<_> =
                digest.opening_of(own).into_iter().map(|sentence| sentence.text).collect();
            let summary = shortened(&sentences.join(" "), MAX_SUMMARY);
            first.add_properties((!summary.is_empty()).then(|| ("summary".to_owned(), summary)));
            let untested = Vec::from_iter(results.untested_extensions(device)).join(" ");
            let untested = shortened(&printable(&untested), MAX_SUMMARY);
            first
                .add_properties((!untested.is_empty()).then(|| ("untested_extensions".to_owned(), untested)));
        }
        report.add_test_suites(suites);
    }
    report.add_test_suites(problems(&digest.verdict.problems));
    if let Ok(started) = chrono::DateTime::parse_from_rfc3339(&results.run.started) {
        report.test_suites.iter_mut().for_each(|suite| suite.timestamp = Some(started));
    }
    report.set_time(report.test_suites.iter().filter_map(|suite| suite.time).sum());
    let xml = report.to_string().map_err(std::io::Error::other)?;
    // The usual schema, Jenkins' junit-10.xsd, has no `skipped` on the root element.
    file.write_all(xml.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1).as_bytes())
}

/// Which tests get a case of their own: all if they fit, or else as many failures as do.
struct CaseBudget {
    fits_all: bool,
    left: usize,
}

impl CaseBudget {
    fn new(results: &Results, most_bytes: usize) -> Self {
        let suites: usize = results.devices.iter().map(|device| device.suites().count()).sum();
        let left = most_bytes.saturating_sub((results.devices.len() + suites) * SUITE_BYTES);
        let fits_all =
            results.records().try_fold(left, |left, record| left.checked_sub(size(record))).is_some();
        Self { fits_all, left }
    }

    fn admits(&mut self, record: &Record) -> bool {
        if self.fits_all || !record.status.is_failure() || self.left == 0 {
            return self.fits_all;
        }
        self.left = self.left.saturating_sub(size(record));
        self.left > 0
    }
}

/// At least the bytes of a record's case.
fn size(record: &Record) -> usize {
    let escaped =
        |text: String| text.bytes().map(|byte| if b"<>&'\"".contains(&byte) { 6 } else { 1 }).sum::<usize>();
    let names = 2 * (record.id.len() + record.device.len());
    CASE_BYTES + names + escaped(reason(record)) + escaped(details(record)) + escaped(measurements(record))
}

fn time<'a>(records: impl IntoIterator<Item = &'a Record>) -> Duration {
    Duration::from_secs_f64(
        records.into_iter().map(|record| record.seconds.clamp(0.0, 1e9)).sum::<f64>().abs(),
    )
}

fn suite(device: &Device, records: &[Record], room: &mut CaseBudget) -> TestSuite {
    // Jenkins splits a class name at its last dot: the device is the package, the suite the class.
    let name = format!("{}.{}", device.name, records[0].suite());
    let facts = &device.facts;
    let properties =
        [("device", &facts.name), ("platform", &facts.platform), ("driver_version", &facts.driver_version)];
    let mut suite = TestSuite::new(&name);
    suite.set_time(time(records));
    suite.add_properties(
        properties.map(|(name, value)| (name.to_owned(), shortened(&printable(value), MAX_PROPERTY))),
    );
    let (mut cases, mut folded) = (Vec::new(), BTreeMap::<Status, Vec<&Record>>::new());
    for record in records {
        if room.admits(record) {
            cases.push(case(record));
        } else {
            folded.entry(record.status).or_default().push(record);
        }
    }
    cases.extend(folded.values().map(|records| folded_case(records)));
    for mut case in cases {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    suite
}

/// The run's own problems become an error, so that a reader who sees only this file does not take it for a pass.
fn problems(problems: &[String]) -> Option<TestSuite> {
    let first = problems.first()?;
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status
        .set_message(printable(first))
        .set_description(shortened(&printable_lines(&problems.join("\n"), ""), 100_000));
    let mut case = TestCase::new("run_is_complete", status);
    case.set_classname("clproof.run").set_time(Duration::ZERO);
    let mut suite = TestSuite::new("clproof.run");
    suite.set_time(Duration::ZERO).add_test_case(case);
    Some(suite)
}

fn status(status: Status) -> TestCaseStatus {
    match status {
        Status::Pass | Status::Warn => TestCaseStatus::success(),
        Status::Skip | Status::KnownDefect | Status::NotRun => TestCaseStatus::skipped(),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Crash | Status::Timeout => TestCaseStatus::non_success(NonSuccessKind::Error),
    }
}

fn measurements(record: &Record) -> String {
    let mut text = String::new();
    for metric in &record.metrics {
        let spread = metric.spread.map(|spread| format!(" (spread {spread:?})")).unwrap_or_default();
        text += &printable(&format!("  {} = {:?} {}{spread}", metric.name, metric.value, metric.unit));
        text.push('\n');
    }
    text
}

fn case(record: &Record) -> TestCase {
    let mut status = status(record.status);
    // GitLab shows only the body, so that repeats the message.
    status.set_message(reason(record)).set_description(details(record));
    if let Some(kind) = record.gravest() {
        status.set_type(kind.to_string());
    }
    let output =
        if record.status.is_pass() { details(record) } else { String::new() } + &measurements(record);
    let mut case = TestCase::new(format!("{}@{}", record.id, record.device), status);
    case.set_time(time([record]));
    if !output.is_empty() {
        case.set_system_out(output);
    }
    case
}

/// One case for tests of a suite that ended alike.
fn folded_case(records: &[&Record]) -> TestCase {
    let (first, word) = (records[0], records[0].status.word().to_lowercase().replace(' ', "_"));
    let text = format!("{}, folded to keep this file within GitLab's limit", counted(records.len(), "test"));
    let mut status = status(first.status);
    status.set_message(&text).set_description(&text);
    let mut case = TestCase::new(format!("{}::folded_{word}@{}", first.suite(), first.device), status);
    case.set_time(time(records.iter().copied()));
    if first.status.is_pass() {
        case.set_system_out(text);
    }
    case
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::tests::{failed, night, passed};

    #[test]
    fn a_file_too_large_folds_passes_first_and_then_failures() {
        let noisy = |at| {
            let mut record = failed(&format!("s::g::failed_{at}"));
            record.failures[0].actual = "<&'\">".repeat(100);
            record
        };
        let results =
            night((0..1000).map(|at| passed(&format!("s::g::passed_{at}"))).chain((0..20).map(noisy)));
        let cases = |most_bytes| {
            let mut xml = Vec::new();
            write_within(&mut xml, &Digest::of(&results, false), most_bytes).unwrap();
            assert!(xml.len() <= most_bytes, "{} of {most_bytes}", xml.len());
            let xml = String::from_utf8(xml).unwrap();
            ["::passed_", "::failed_", "::folded_pass@", "::folded_fail@"]
                .map(|name| xml.matches(name).count())
        };
        assert_eq!(cases(1_000_000), [1000, 20, 0, 0]);
        assert_eq!(cases(200_000), [0, 20, 1, 0]);
        assert!(matches!(cases(50_000), [0, 1..20, 1, 1]));
    }
}
