//! From what a test gave to its record: known defects, warnings and the status.

use super::attempt::Attempt;
use crate::results::expectations::{Expectation, Expected, Knowledge, Outcome, Subject};
use crate::results::record::{KnownDefect, Record, Status};
use crate::{Failure, Harm, Kind, Level, Test};
use std::collections::BTreeSet;

/// How many failures, and how many warnings, a record spells out.
const KEPT: usize = 20;

pub(super) fn judge(
    attempt: Attempt,
    test: &Test,
    subject: Subject<'_>,
    expected: &Expected<'_>,
    strict: bool,
) -> Record {
    let Attempt {
        seconds,
        checks,
        mut failures,
        warnings,
        metrics,
        skip,
        skipped_cases,
        output,
        is_flaky,
        uses,
        follows,
        ..
    } = attempt;
    let skipped_whole = skip.is_some() || (checks == 0 && !skipped_cases.is_empty());
    if checks == 0 && !skipped_whole && failures.iter().all(|failure| failure.kind == Kind::Shortfall) {
        failures.push(Failure::new(Kind::Harness, "at least one check", "none"));
    }
    let skipped = skip.into_iter().chain(skipped_cases).take(KEPT).collect();
    let mut record = Record {
        seconds,
        checks,
        metrics,
        warnings,
        skipped,
        uses: Vec::from_iter(uses).join(" "),
        extensions: test.all_extensions().filter(|_| !skipped_whole).map(str::to_owned).collect(),
        follows: Some(follows),
        level: Some(test.level).filter(|level| *level != Level::Quick),
        ..Record::new(&test.id, subject.device, Status::Pass)
    };
    record.listed = expected.listed(subject, &failures);
    let (ending, mut listed_flake) = (Outcome::ending(&failures), false);
    // A fault of the test itself fails any run, so the lesser harms must not stand in front of it.
    failures.sort_by_key(|failure| (failure.harm().is_some_and(|harm| !harm.is_grave()), failure.gravity()));
    let mut known = Vec::new();
    for failure in failures {
        let failure = Failure { harm: failure.harm(), ..failure.rule(&test.rule) };
        match expected.look_up(&failure, ending) {
            _ if failure.kind == Kind::Shortfall && !strict => record.warnings.push(failure.to_string()),
            Knowledge::New => record.failures.push(failure),
            Knowledge::OtherVersion(entry) => {
                let remark = format!("this is a known defect of {} of the driver", entry.versions);
                add_remarked(&mut record, failure, format!("{remark}: {}", with_place(entry)));
            }
            Knowledge::Different(entry) => {
                let remark = format!("it fails differently than expected ({})", entry.status.word());
                add_remarked(&mut record, failure, format!("{remark}: {}", with_place(entry)));
            }
            Knowledge::Known(entry) => {
                listed_flake |= entry.status == Outcome::Flake;
                known.extend(strict.then(|| failure.clone()));
                match record.known_defects.iter_mut().find(|met| met.reason == entry.reason) {
                    Some(met) => met.count += 1,
                    None => record.known_defects.push(defect(entry, test, subject, Some(failure))),
                }
            }
        }
    }
    record.failures.append(&mut known);
    record.status = match () {
        () if !record.failures.is_empty() => Status::of_failures(&record.failures),
        () if !record.known_defects.is_empty() => Status::KnownDefect,
        () if skipped_whole => Status::Skip,
        () if !record.warnings.is_empty() => Status::Warn,
        () => Status::Pass,
    };
    record.flaky =
        (listed_flake && record.status == Status::KnownDefect) || (is_flaky && record.status.is_failure());
    record.failure_count = record.failures.len();
    // Another failure, or a sub-case that was left out, may have kept a defect from showing.
    if record.failures.is_empty() && record.skipped.is_empty() && ending == Outcome::Fail {
        let is_gone = |reason: &String| record.known_defects.iter().all(|met| met.reason != *reason);
        record.gone =
            expected.shown_here(subject).map(|entry| entry.reason.clone()).filter(is_gone).collect();
    }
    // The first of each kind and harm, and the end of the test, are told whatever came before them.
    let (mut place, mut sorts) = (0, BTreeSet::new());
    record.failures.retain(|failure| {
        place += 1;
        sorts.insert(failure.gravity())
            || place <= KEPT
            || failure.harm.is_none()
            || matches!(failure.kind, Kind::Crash | Kind::Timeout)
    });
    record.failures.shrink_to_fit();
    record.warnings.truncate(KEPT);
    if record.status.is_failure() {
        record.output = output;
    }
    record
}

/// A fault of the test itself and a missed floor have no harm, and always count.
pub(super) fn is_tolerable(record: &Record, fail_on: Harm) -> bool {
    record.status.is_failure() && record.failures.iter().all(|failure| failure.harm() > Some(fail_on))
}

/// Lets a test pass whose failures are all less grave than `--fail-on` asks. It keeps them, for the reports.
pub(super) fn tolerate(record: &mut Record, fail_on: Harm) {
    if is_tolerable(record, fail_on) {
        record.status = if record.known_defects.is_empty() { Status::Warn } else { Status::KnownDefect };
        let (limit, first) = (fail_on.keyword(), &record.failures[0]);
        record.warnings.insert(0, format!("it fails, but less gravely than --fail-on {limit}: {first}"));
    }
}

fn add_remarked(record: &mut Record, failure: Failure, remark: String) {
    if !record.warnings.contains(&remark) {
        record.warnings.insert(0, remark);
    }
    record.failures.push(failure);
}

/// An entry's reason, and where the user wrote it.
pub(super) fn with_place(entry: &Expectation) -> String {
    let place = entry.place.as_ref().map(|place| format!(" ({place})"));
    format!("{}{}", entry.reason.trim(), place.unwrap_or_default())
}

/// An entry that names no clause has the test's.
fn defect(entry: &Expectation, test: &Test, subject: Subject<'_>, example: Option<Failure>) -> KnownDefect {
    let clause = if entry.clause.is_empty() { &test.rule } else { &entry.clause };
    let defect = KnownDefect {
        reason: entry.reason.clone(),
        clause: clause.to_owned(),
        count: example.iter().len(),
        harm: None,
        carried_from: if entry.has_version(subject.facts) {
            String::new()
        } else {
            entry.versions.to_string()
        },
        example,
    };
    KnownDefect { harm: defect.harm(), ..defect }
}

/// The record of a test that was not run because of a harmful known defect.
pub(super) fn avoided(test: &Test, subject: Subject<'_>, entry: &Expectation) -> Record {
    let reason = "the defect would hang or harm the device; --strict runs the test";
    let record = Record::unrun(&test.id, subject.device, Status::KnownDefect, reason);
    Record { known_defects: vec![defect(entry, test, subject, None)], ..record }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::expectations::Expectations;
    use crate::results::expectations::tests::{SAMPLE, acme, own};

    fn judged_by(all: &Expectations, attempt: Attempt, version: &str, strict: bool) -> Record {
        let test = Test::new("s::g::a", "the clause", |_| Ok(()));
        let subject = Subject { id: "s::g::a", device: "0-acme", facts: &acme(version) };
        judge(attempt, &test, subject, &all.about(subject), strict)
    }

    fn judged(attempt: Attempt, version: &str, strict: bool) -> Record {
        judged_by(&Expectations::shipped(SAMPLE).unwrap(), attempt, version, strict)
    }

    #[test]
    fn an_expected_crash_covers_what_went_before_it_but_no_failure_without_one() {
        let mut attempt = failing(Kind::WrongData, &["first"]);
        attempt.add_failures(failing(Kind::Crash, &["last"]).failures);
        let record = judged_by(&own("status: crash"), attempt, "3.1", false);
        assert_eq!((record.status, record.listed[0].met), (Status::KnownDefect, true));
        let record = judged_by(&own("status: crash"), failing(Kind::WrongData, &["first"]), "3.1", false);
        assert_eq!((record.status, record.listed[0].met), (Status::Fail, false));
        assert_eq!(record.warnings, ["it fails differently than expected (crash): bug 7 (own.yaml:3)"]);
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
    fn a_record_leads_with_its_news_and_keeps_a_failure_of_each_kind() {
        let mut attempt = failing(Kind::WrongData, &["size 0"; 30]);
        attempt.failures.extend(failing(Kind::WrongError, &["size 1"]).failures);
        let record = judged(
            Attempt { failures: attempt.failures.clone(), checks: 1, ..Attempt::default() },
            "",
            false,
        );
        let kinds = BTreeSet::from_iter(record.failures.iter().map(|failure| failure.kind));
        assert_eq!(Vec::from_iter(kinds), [Kind::WrongData, Kind::WrongError]);
        let record = judged(attempt, "3.1", true);
        assert_eq!(
            (record.unexplained_harm(), record.harm()),
            (Some(Harm::InvalidCall), Some(Harm::WrongResult))
        );
        let mut both = failing(Kind::WrongError, &["size 1"]);
        both.add_failures(failing(Kind::Harness, &["a panic"]).failures);
        assert_eq!(judged(both, "3.1", false).failures[0].kind, Kind::Harness);
    }

    #[test]
    fn a_defect_is_carried_over_to_a_new_version_until_it_is_gone() {
        let all = Expectations::shipped(&SAMPLE.replace("s::g::*", "s::g::a")).unwrap();
        let record = judged_by(&all, failing(Kind::WrongError, &["size 0"]), "4.0", false);
        assert_eq!((record.status, record.gone.len()), (Status::KnownDefect, 0));
        assert_eq!(record.known_defects[0].carried_from, "versions 2.9 to 3.1");
        assert_eq!(
            judged_by(&all, failing(Kind::WrongError, &["size 1"]), "4.0", false).status,
            Status::Fail
        );
        let gone = |version| judged_by(&all, failing(Kind::WrongError, &[]), version, false).gone;
        assert_eq!((gone("4.0"), gone("3.1")), (vec!["empty buffers are accepted".to_owned()], vec![]));
    }

    #[test]
    fn only_harm_below_the_limit_is_tolerated() {
        for (kinds, status) in [
            (&[Kind::WrongError, Kind::WrongFact][..], Status::Warn),
            (&[Kind::WrongError, Kind::Refused], Status::Fail),
            (&[Kind::WrongData], Status::Fail),
            (&[Kind::WrongError, Kind::Harness], Status::Fail),
            (&[Kind::Floor], Status::Fail),
        ] {
            let mut attempt = failing(Kind::WrongError, &[]);
            kinds.iter().for_each(|&kind| attempt.add_failures(failing(kind, &["x"]).failures));
            let mut record = judged(attempt, "3.1", false);
            tolerate(&mut record, Harm::Breaks);
            assert_eq!((record.status, record.failures.len()), (status, kinds.len()), "{kinds:?}");
        }
    }

    #[test]
    fn a_shortfall_warns_unless_strict_and_a_skip_hides_no_failure() {
        assert_eq!(judged(failing(Kind::Shortfall, &["half"]), "3.1", false).status, Status::Warn);
        assert_eq!(judged(failing(Kind::Shortfall, &["half"]), "3.1", true).status, Status::Fail);
        let late_skip = Attempt { skip: Some("late".into()), ..failing(Kind::WrongData, &["x"]) };
        assert_eq!(judged(late_skip, "3.1", false).status, Status::Fail);
    }
}
