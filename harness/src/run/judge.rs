//! From what a test gave to its record: known defects, warnings and the status.

use super::pool::Attempt;
use crate::known_defects::{Entry, Knowledge, KnownDefects};
use crate::record::{KnownDefect, Record, Status};
use crate::{DeviceFacts, Failure, Kind, Test};

/// How many failures, and how many warnings, a record spells out.
const KEPT: usize = 20;

pub(super) fn judge(
    attempt: Attempt,
    test: &Test,
    label: &str,
    device: &DeviceFacts,
    known: &KnownDefects,
    strict: bool,
) -> Record {
    let Attempt { seconds, checks, mut failures, warnings, metrics, skip, skipped_cases, output, .. } =
        attempt;
    let skipped_whole = skip.is_some() || (checks == 0 && !skipped_cases.is_empty());
    if checks == 0 && !skipped_whole && failures.iter().all(|failure| failure.kind == Kind::Shortfall) {
        failures.push(Failure::new(Kind::Harness, "at least one check", "none"));
    }
    let skipped = skip.into_iter().chain(skipped_cases).take(KEPT).collect();
    let mut record =
        Record { seconds, checks, metrics, warnings, skipped, ..Record::new(&test.id, label, Status::Pass) };
    failures.sort_by_key(|failure| failure.kind);
    for failure in failures {
        let failure = failure.rule(&test.rule);
        match known.look_up(device, &test.id, &failure) {
            _ if failure.kind == Kind::Shortfall && !strict => record.warnings.push(failure.to_string()),
            Knowledge::New => record.failures.push(failure),
            Knowledge::OtherVersion(entry) => {
                let (from, to) = (&entry.versions.from, &entry.versions.to);
                let remark = format!(
                    "this is a known defect of versions {from} to {to} of the driver: {}",
                    entry.reason
                );
                if !record.warnings.contains(&remark) {
                    record.warnings.insert(0, remark);
                }
                record.failures.push(failure);
            }
            Knowledge::Known(entry) => {
                record.failures.extend(strict.then(|| failure.clone()));
                match record.known_defects.iter_mut().find(|met| met.reason == entry.reason) {
                    Some(met) => met.count += 1,
                    None => record.known_defects.push(KnownDefect {
                        reason: entry.reason.clone(),
                        clause: entry.clause.clone(),
                        count: 1,
                        example: Some(failure),
                    }),
                }
            }
        }
    }
    let ended = |kind| record.failures.iter().any(|failure| failure.kind == kind);
    record.status = match () {
        () if ended(Kind::Crash) => Status::Crash,
        () if ended(Kind::Timeout) => Status::Timeout,
        () if !record.failures.is_empty() => Status::Fail,
        () if !record.known_defects.is_empty() => Status::KnownDefect,
        () if skipped_whole => Status::Skip,
        () if !record.warnings.is_empty() => Status::Warn,
        () => Status::Pass,
    };
    record.failure_count = record.failures.len();
    // The end of the test is told whatever came before it.
    let mut place = 0;
    record.failures.retain(|failure| {
        place += 1;
        place <= KEPT || matches!(failure.kind, Kind::Crash | Kind::Timeout)
    });
    record.failures.shrink_to_fit();
    record.warnings.truncate(KEPT);
    if record.status.is_failure() {
        record.output = output;
    }
    record
}

/// The record of a test that was not run because of a harmful known defect.
pub(super) fn avoided(test: &Test, label: &str, entry: &Entry) -> Record {
    let defect =
        KnownDefect { reason: entry.reason.clone(), clause: entry.clause.clone(), count: 0, example: None };
    let reason = "the defect would hang or harm the device; --strict runs the test";
    Record { known_defects: vec![defect], ..Record::unrun(&test.id, label, Status::KnownDefect, reason) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::known_defects::tests::{SAMPLE, acme};

    fn judged(attempt: Attempt, version: &str, strict: bool) -> Record {
        let test = Test::new("s::g::a", "the clause", |_| Ok(()));
        judge(attempt, &test, "0-acme", &acme(version), &KnownDefects::parse(SAMPLE).unwrap(), strict)
    }

    fn failing(kind: Kind, inputs: &[&str]) -> Attempt {
        let failures =
            inputs.iter().map(|input| Failure::new(kind, "an error", "CL_SUCCESS").input(input)).collect();
        Attempt { checks: 1, failures, ..Attempt::default() }
    }

    #[test]
    fn a_test_that_checked_nothing_cannot_pass() {
        assert_eq!(judged(Attempt::default(), "3.1", false).status, Status::Fail);
        assert_eq!(
            judged(Attempt { checks: 0, ..failing(Kind::Shortfall, &["all"]) }, "3.1", false).status,
            Status::Fail
        );
        let skipped =
            |checks| Attempt { checks, skipped_cases: vec!["no images".into()], ..Attempt::default() };
        assert_eq!(judged(skipped(0), "3.1", false).status, Status::Skip);
        assert_eq!(judged(skipped(1), "3.1", false).status, Status::Pass);
    }

    #[test]
    fn a_known_defect_is_no_pass_and_fails_a_strict_run() {
        let record = judged(failing(Kind::WrongError, &["size 0", "size 0"]), "3.1", false);
        assert_eq!((record.status, record.known_defects[0].count), (Status::KnownDefect, 2));
        assert_eq!(judged(failing(Kind::WrongError, &["size 0"]), "3.1", true).status, Status::Fail);
    }

    #[test]
    fn known_defects_hide_no_new_failure() {
        let inputs = [vec!["size 0"; 100], vec!["size 1"]].concat();
        let record = judged(failing(Kind::WrongError, &inputs), "3.1", false);
        assert_eq!((record.status, record.failure_count), (Status::Fail, 1));
        assert_eq!(
            (record.failures[0].input.as_str(), record.failures[0].rule.as_str()),
            ("size 1", "the clause")
        );
    }

    #[test]
    fn a_defect_of_another_version_fails_and_says_so() {
        let record = judged(failing(Kind::WrongError, &["size 0"]), "4.0", false);
        assert_eq!(record.status, Status::Fail);
        assert!(record.warnings[0].contains("versions 2.9 to 3.1"));
    }

    #[test]
    fn a_shortfall_warns_unless_strict_and_a_skip_hides_no_failure() {
        assert_eq!(judged(failing(Kind::Shortfall, &["half"]), "3.1", false).status, Status::Warn);
        assert_eq!(judged(failing(Kind::Shortfall, &["half"]), "3.1", true).status, Status::Fail);
        let late_skip = Attempt { skip: Some("late".into()), ..failing(Kind::WrongData, &["x"]) };
        assert_eq!(judged(late_skip, "3.1", false).status, Status::Fail);
    }
}
