//! JUnit XML: a `testsuite` for each suite on each device.

use super::{details, reason};
use crate::record::{Record, Status};
use crate::text::printable_lines;
use crate::{Target, printable};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::Write;
use std::time::Duration;

/// `problems` are those of the run as a whole. Each becomes an error, so that a reader who sees
/// only this file does not take the run for a pass.
pub(super) fn write(
    mut file: impl Write,
    records: &[Record],
    targets: &[Target],
    problems: &[String],
    timestamp: chrono::DateTime<chrono::Utc>,
) -> std::io::Result<()> {
    let mut report = Report::new("clproof");
    for (target, label) in targets.iter().map(|target| (target, target.label())) {
        let own: Vec<&Record> = records.iter().filter(|record| record.device == label).collect();
        for records in own.chunk_by(|a, b| a.suite() == b.suite()) {
            // Jenkins splits a class name at its last dot: the device is the package, the suite the class.
            let name = format!("{label}.{}", records[0].suite());
            let facts = target.facts();
            let properties = [
                ("device", &facts.name),
                ("platform", &facts.platform),
                ("driver_version", &facts.driver_version),
            ];
            let mut suite = TestSuite::new(&name);
            suite
                .set_timestamp(timestamp)
                .set_time(Duration::from_secs_f64(records.iter().map(|record| record.seconds).sum()));
            suite.add_properties(properties.map(|(name, value)| (name.to_owned(), printable(value))));
            suite.add_test_cases(records.iter().map(|record| case(record, &name)));
            report.add_test_suite(suite);
        }
    }
    if !problems.is_empty() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status
            .set_message(printable(&problems.join("; ")))
            .set_description(printable_lines(&problems.join("\n"), ""));
        let mut case = TestCase::new("run_is_complete", status);
        case.set_classname("clproof.run").set_time(Duration::ZERO);
        let mut suite = TestSuite::new("clproof.run");
        suite.set_timestamp(timestamp).set_time(Duration::ZERO).add_test_case(case);
        report.add_test_suite(suite);
    }
    report.set_time(report.test_suites.iter().filter_map(|suite| suite.time).sum());
    let xml = report.to_string().map_err(std::io::Error::other)?;
    // The usual schema, Jenkins' junit-10.xsd, has no `skipped` on the root element.
    file.write_all(xml.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1).as_bytes())
}

fn case(record: &Record, class: &str) -> TestCase {
    let mut status = match record.status {
        Status::Pass | Status::Warn => TestCaseStatus::success(),
        Status::Skip | Status::KnownDefect | Status::NotRun => TestCaseStatus::skipped(),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Crash | Status::Timeout => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    // GitLab shows only the body, so that repeats the message.
    status.set_message(reason(record)).set_description(details(record));
    if let Some(kind) = record.gravest() {
        status.set_type(kind.to_string());
    }
    let mut output =
        if matches!(record.status, Status::Pass | Status::Warn) { details(record) } else { String::new() };
    for metric in &record.metrics {
        let spread = metric.spread.map(|spread| format!(" (spread {spread:?})")).unwrap_or_default();
        output += &printable(&format!("  {} = {:?} {}{spread}", metric.name, metric.value, metric.unit));
        output.push('\n');
    }
    let mut case = TestCase::new(format!("{}@{}", record.id, record.device), status);
    case.set_classname(class).set_time(Duration::from_secs_f64(record.seconds));
    if !output.is_empty() {
        case.set_system_out(output);
    }
    case
}
