//! `--repeat`: one record for several runs of a test.

use super::TestOptions;
use super::judge::is_tolerable;
use crate::Harm;
use crate::results::record::{KnownDefect, Record, Runs, Status};
use std::cmp::Reverse;

/// Makes up to `count` runs, and gives the record of the first of the worst, or why the test was not run.
pub(super) fn repeat(
    count: u32,
    options: &TestOptions,
    mut run: impl FnMut() -> Result<Record, String>,
) -> Result<Record, String> {
    let fails_the_run =
        |record: &Record| record.status.is_failure() && !is_tolerable(record, options.fail_on);
    let badness = |record: &Record| {
        let failure = [fails_the_run(record), record.is_news(options.strict), record.status.is_failure()];
        let harms = [record.new_harm(), record.harm()].map(|harm| Reverse(Harm::rank(harm)));
        (
            failure,
            harms,
            [Status::KnownDefect, Status::Warn, Status::Pass].map(|status| record.status == status),
        )
    };
    let (mut worst, mut runs, mut seconds) = (None::<Record>, Runs::default(), 0.0);
    let mut defects = Vec::<KnownDefect>::new();
    while runs.made < count && !(options.fail_fast && worst.as_ref().is_some_and(fails_the_run)) {
        let record = match (run(), &mut worst) {
            (Ok(record), _) => record,
            (Err(reason), Some(worst)) if runs.failed + runs.known > 0 => {
                worst.warnings.push(format!("the other runs were not made: {reason}"));
                break;
            }
            // Fewer passes than were asked for prove less.
            (Err(reason), _) => return Err(reason),
        };
        runs.made += 1;
        runs.failed += u32::from(record.status.is_failure());
        runs.known += u32::from(record.status == Status::KnownDefect);
        seconds += record.seconds;
        for defect in &record.known_defects {
            defects.extend(defects.iter().all(|met| met.reason != defect.reason).then(|| defect.clone()));
        }
        if worst.as_ref().is_none_or(|worst| badness(&record) > badness(worst)) {
            worst = Some(record);
        }
    }
    let mut worst = worst.expect("the count is not 0");
    // Under `--strict` a defect's count stands for failures, and only those of one run are kept.
    defects.retain(|defect| worst.known_defects.iter().all(|own| own.reason != defect.reason));
    worst.gone.retain(|reason| defects.iter().all(|defect| defect.reason != *reason));
    worst.known_defects.extend(defects.into_iter().map(|defect| KnownDefect { count: 0, ..defect }));
    let flaky = worst.flaky || (worst.status.is_failure() && runs.failed < runs.made);
    Ok(Record { seconds, flaky, runs: Some(runs), ..worst })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::tests::{failed, passed};

    /// Each letter is a run that passes, fails, or meets a known defect. After the last, the device is lost.
    fn repeated(count: u32, letters: &str) -> Result<(Status, bool, [u32; 3]), String> {
        let mut records = letters.chars().map(|letter| match letter {
            'p' => passed("s::g::a"),
            'f' => failed("s::g::a"),
            _ => Record { status: Status::KnownDefect, ..passed("s::g::a") },
        });
        let record = repeat(count, &TestOptions::plain(), || records.next().ok_or("lost".to_owned()))?;
        let Runs { made, failed, known } = record.runs.unwrap();
        Ok((record.status, record.flaky, [made, failed, known]))
    }

    #[test]
    fn the_worst_run_stands_for_all() {
        assert_eq!(repeated(3, "ppp"), Ok((Status::Pass, false, [3, 0, 0])));
        assert_eq!(repeated(3, "pkp"), Ok((Status::KnownDefect, false, [3, 0, 1])));
        assert_eq!(repeated(3, "kfp"), Ok((Status::Fail, true, [3, 1, 1])));
        assert_eq!(repeated(2, "ff"), Ok((Status::Fail, false, [2, 2, 0])));
    }

    #[test]
    fn a_graver_failure_takes_the_place_of_an_earlier_one() {
        let wrong = vec![crate::Failure::new(crate::Kind::WrongData, 1, 2)];
        let mut records = [failed("s::g::a"), Record { failures: wrong, ..failed("s::g::a") }].into_iter();
        let record = repeat(2, &TestOptions::plain(), || Ok(records.next().unwrap())).unwrap();
        assert_eq!(record.new_harm(), Some(Harm::WrongResult));
    }

    #[test]
    fn runs_that_are_cut_short_keep_a_failure_but_are_no_pass() {
        assert_eq!(repeated(3, "pf"), Ok((Status::Fail, true, [2, 1, 0])));
        assert_eq!(repeated(3, "pp"), Err("lost".into()));
    }
}
