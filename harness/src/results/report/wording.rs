//! A record in words, the same in every report.

use crate::results::record::{Record, Runs, Status};
use crate::text::{counted, printable_lines, shortened};
use crate::{Failure, printable};

/// How many of a test's failures are spelled out in text; the results file has more.
const SHOWN: usize = 5;
/// How much of one failure's text is shown: a build log can run to megabytes.
const SHOWN_CHARACTERS: usize = 4000;
/// How many of a crash's frames are shown; the results file has more.
const SHOWN_FRAMES: usize = 16;

fn shown(text: &str) -> String {
    printable_lines(&shortened(text, SHOWN_CHARACTERS), "    ")
}

fn backtrace(failure: &crate::Failure) -> Option<String> {
    let frames = failure.backtrace.iter().take(SHOWN_FRAMES).map(|frame| format!("\n{}", printable(frame)));
    let more = failure.backtrace.len().checked_sub(SHOWN_FRAMES).filter(|&more| more > 0);
    let more = more.map(|more| format!("\nand {more} more")).unwrap_or_default();
    (!failure.backtrace.is_empty()).then(|| format!("backtrace:{}{more}", String::from_iter(frames)))
}

fn runs(Runs { made, failed, known }: Runs) -> String {
    let known = if known > 0 { format!(", and {known} met a known defect") } else { String::new() };
    format!("{failed} of {} failed{known}", counted(made as usize, "run"))
}

/// The verdict of `clproof diagnose`, and then its evidence.
fn diagnosis(record: &Record) -> impl Iterator<Item = String> {
    record.blame.map(|blame| format!("blame: {blame}")).into_iter().chain(record.evidence.iter().cloned())
}

/// One line on why the test is not a plain pass.
pub(crate) fn reason(record: &Record) -> String {
    let text = match record.status {
        Status::Pass => String::new(),
        _ if record.blame.is_some() => diagnosis(record).take(2).collect::<Vec<_>>().join(". "),
        Status::Warn => record.warnings.first().cloned().unwrap_or_default(),
        Status::Skip => record.skipped.join("; "),
        Status::NotRun => format!("not run: {}", record.skipped.join("; ")),
        Status::KnownDefect => {
            let each = record
                .known_defects
                .iter()
                .map(|defect| format!("known defect: {defect} ({})", defect.clause));
            each.collect::<Vec<_>>().join("; ")
        }
        Status::Fail | Status::Crash | Status::Timeout => {
            // Of an input of several lines, such as a sequence of commands, only the first has room.
            let in_brief = |failure: &Failure| {
                let input = failure.input.lines().next().unwrap_or_default().trim_end_matches(':').to_owned();
                Failure { input, ..failure.clone() }.to_string()
            };
            let failure = record.failures.first().map(in_brief).unwrap_or_default();
            if record.flaky { format!("flake: {failure}") } else { failure }
        }
    };
    let line = printable(shown(&text).lines().next().unwrap_or_default());
    match record.runs.map(runs) {
        Some(runs) if line.is_empty() => runs,
        Some(runs) => format!("{line} ({runs})"),
        None => line,
    }
}

/// Indented lines with all that there is to say: input, expected, actual, rule, and how to repeat it.
pub(crate) fn details(record: &Record) -> String {
    let command =
        (!record.repeat.is_empty()).then(|| format!("  {}\n", shown(&format!("again: {}", record.repeat))));
    details_without_command(record) + &command.unwrap_or_default()
}

pub(super) fn details_without_command(record: &Record) -> String {
    if record.blame.is_some() {
        // Its failure or warning only repeats the first sentence.
        let harm = record.new_harm().map(|harm| format!("harm:  {}", harm.meaning()));
        return indented(diagnosis(record).chain(record.failures.iter().filter_map(backtrace)).chain(harm));
    }
    let mut lines = Vec::new();
    let failures: Vec<_> = (0..)
        .zip(&record.failures)
        .filter(|&(at, failure)| {
            at < SHOWN || matches!(failure.kind, crate::Kind::Crash | crate::Kind::Timeout)
        })
        .map(|(_, failure)| failure)
        .collect();
    for (at, failure) in failures.iter().enumerate() {
        lines.extend((!failure.input.is_empty()).then(|| failure.input.clone()));
        lines.push(format!("expected {}, got {}", failure.expected, failure.actual));
        let is_repeated = at > 0 && failures[at - 1].backtrace == failure.backtrace;
        lines.extend(
            backtrace(failure).map(|text| if is_repeated { "backtrace: the same".into() } else { text }),
        );
        if failures.get(at + 1).is_none_or(|next| next.rule != failure.rule) {
            lines.push(format!("rule:  {}", failure.rule));
        }
    }
    if record.failure_count > failures.len() {
        lines.push(format!("and {} more", record.failure_count - failures.len()));
    }
    lines.extend(record.new_harm().map(|harm| format!("harm:  {}", harm.meaning())));
    lines.extend(record.runs.map(runs));
    if record.flaky && record.status.is_failure() {
        lines.push("flake: it did not fail when run again".into());
    }
    lines
        .extend(record.passed_against().map(|place| format!("it passed, though {place} expects it to fail")));
    for defect in &record.known_defects {
        lines.push(format!("known defect, met {}: {defect}", counted(defect.count, "time")));
        if defect.example.as_ref().is_none_or(|example| !record.failures.contains(example)) {
            lines.extend(defect.example.iter().map(ToString::to_string));
            lines.extend(defect.example.iter().filter_map(backtrace));
            lines.push(format!("rule:  {}", defect.clause));
            lines.extend(defect.harm().map(|harm| format!("harm:  {}", harm.meaning())));
        }
    }
    lines.extend(record.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines.extend(record.skipped.iter().map(|reason| format!("skipped: {reason}")));
    let also =
        if record.reproducer.ends_with(".yaml") { " and .c, with any other files of that name" } else { "" };
    lines.extend((!record.reproducer.is_empty()).then(|| format!("repro: {}{also}", record.reproducer)));
    if !record.output.is_empty() {
        let printed: Vec<&str> = record.output.lines().collect();
        lines
            .push(format!("the driver printed:\n{}", printed[printed.len().saturating_sub(10)..].join("\n")));
    }

    indented(lines)
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("  {}\n", shown(&line))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;

    #[test]
    fn a_failure_gives_input_expected_actual_rule_and_command() {
        let failure = Failure::new(Kind::WrongError, "CL_INVALID_OPERATION", "a log\nwith \x1b[1m")
            .input("flags 0")
            .rule("a clause");
        let record = Record {
            failures: vec![failure],
            failure_count: 3,
            repeat: "clproof test x".into(),
            ..Record::new("s::g::c", "0-x", Status::Fail)
        };
        let expected = "  flags 0\n  expected CL_INVALID_OPERATION, got a log\n    with \\u{1b}[1m\n  rule:  a clause\n  and 2 more\n  harm:  invalid call, which a valid program never makes\n  again: clproof test x\n";
        assert_eq!(details(&record), expected);
        assert_eq!(reason(&record), "flags 0: expected CL_INVALID_OPERATION, got a log");
    }
}
