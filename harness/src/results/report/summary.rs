//! The end of a run in a terminal. For each device: what matters most, a table by suite, and what went wrong; then the verdict.

use super::digest::{Digest, Tally, first_of};
use super::opening::{MetDefect, known_defects};
use super::reason;
use crate::results::Device;
use crate::results::causes::Cause;
use crate::results::record::{Record, Status};
use crate::text::counted;
use crate::{Harm, printable};
use comfy_table::{CellAlignment, Table, presets};
use std::collections::{BTreeMap, BTreeSet};

/// How many lines each list has at most.
const NAMED: usize = 30;
/// How many tests are named under a likely cause.
const TESTS_OF_A_CAUSE: usize = 5;

pub(super) fn text(digest: &Digest<'_>) -> String {
    let mut text = String::new();
    for own @ (device, causes) in
        digest.devices().into_iter().filter(|(device, _)| !device.records.is_empty())
    {
        let sentences: String =
            digest.opening_of(own).into_iter().map(|sentence| sentence.text + "\n").collect();
        text +=
            &format!("\n{}\n{sentences}\n{}\n{}", device.title(), table(device), findings(device, causes));
        let untested = Vec::from_iter(digest.results.untested_extensions(device));
        if !untested.is_empty() {
            text += &format!(" claimed, and not tested: {}\n", printable(&untested.join(" ")));
        }
    }
    text.extend(digest.remarks().map(|section| section.text(NAMED)));
    text + &format!("\ntest result: {}; finished in {:.2}s\n", digest.verdict.line(), digest.results.seconds)
}

fn table(device: &Device) -> String {
    let mut table = Table::new();
    let headings = ["suite"].into_iter().chain(Tally::HEADINGS).chain(["seconds"]);
    let has_harm = device.records.iter().any(|record| record.harm().is_some());
    table.load_preset(presets::NOTHING).set_header(headings.chain(has_harm.then_some("gravest harm")));
    for suite in device.suites() {
        let tally = Tally::of(suite);
        let seconds = format!("{:.1}", suite.iter().map(|record| record.seconds).sum::<f64>());
        let cells = tally.counts().map(|count| count.to_string()).into_iter().chain([seconds]);
        let harm = tally.harm.map(|harm| harm.to_string());
        table.add_row([suite[0].suite().to_owned()].into_iter().chain(cells).chain(harm));
    }
    let numbers = table.column_iter_mut().skip(1).take(Tally::HEADINGS.len() + 1);
    numbers.for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

/// A likely cause, and under it the tests that it explains, the smallest first.
fn cause_lines(cause: &Cause<'_>) -> Vec<String> {
    let harm = cause.harm().map(|harm| format!("{harm}, ")).unwrap_or_default();
    let heading = format!("likely cause: {} ({harm}{})", cause.name, counted(cause.records.len(), "test"));
    let test = |record: &&Record| {
        format!("  {}{}: {}", record.failures[0].kind, if record.flaky { ", flaky" } else { "" }, record.id)
    };
    let mut lines: Vec<_> =
        [heading].into_iter().chain(cause.records.iter().take(TESTS_OF_A_CAUSE).map(test)).collect();
    let (smallest, more) = (cause.records[0], cause.records.len().saturating_sub(TESTS_OF_A_CAUSE));
    lines.extend((more > 0).then(|| format!("  and {more} more")));
    lines.extend((!smallest.repeat.is_empty()).then(|| format!("  smallest: {}", smallest.repeat)));
    lines
}

/// Failures by cause and known defects, each the gravest first; then warnings, why tests were not run, and the extensions that were not tested.
fn findings(device: &Device, causes: &[Cause<'_>]) -> String {
    let records = || device.records.iter();
    let warned = records().filter(|record| record.failures.is_empty() && !record.warnings.is_empty());
    let not_run: BTreeSet<_> =
        records().filter(|record| record.status == Status::NotRun).map(reason).collect();
    let defect = |MetDefect { defect, records }: &MetDefect<'_>| {
        let harm = defect.harm().map(|harm| format!("; {harm}")).unwrap_or_default();
        vec![format!("known defect: {defect} ({}{harm})", first_of(records))]
    };
    let defects = known_defects(device);
    // Every defect that can hurt a valid program is worth its line.
    let grave = defects.iter().filter(|met| met.defect.harm().is_some_and(Harm::is_grave)).count();
    let mut alike = BTreeMap::<&str, Vec<&Record>>::new();
    warned.for_each(|record| alike.entry(&record.warnings[0]).or_default().push(record));
    let mut alike = Vec::from_iter(alike);
    alike.sort_by_key(|(_, records)| &records[0].id);
    let warning =
        |(text, records): &(&str, Vec<&Record>)| vec![format!("warning: {}: {text}", first_of(records))];
    let lists: [(Vec<Vec<String>>, usize); 4] = [
        (causes.iter().map(cause_lines).collect(), NAMED),
        (defects.iter().map(defect).collect(), grave.max(NAMED)),
        (alike.iter().map(warning).collect(), NAMED),
        (not_run.into_iter().map(|reason| vec![reason]).collect(), NAMED),
    ];
    let mut text = String::new();
    for (list, most) in lists {
        text.extend(list.iter().take(most).flatten().map(|line| format!(" {}\n", printable(line))));
        if list.len() > most {
            text += &format!(" and {} more\n", list.len() - most);
        }
    }
    text
}
