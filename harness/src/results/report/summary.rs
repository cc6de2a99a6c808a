//! The end of a run in a terminal: a table by suite and device, what went wrong, and the verdict.

use super::digest::{Digest, Tally, known_defects};
use super::reason;
use crate::printable;
use crate::results::Device;
use crate::results::record::{Record, Status};
use comfy_table::{CellAlignment, Table, presets};
use std::collections::BTreeSet;

/// How many lines each list has at most.
const NAMED: usize = 30;

pub(super) fn text(digest: &Digest<'_>) -> String {
    let mut text = String::new();
    for device in digest.results.devices.iter().filter(|device| !device.records.is_empty()) {
        text += &format!("\n{}\n{}\n{}", device.title(), table(device), findings(device));
    }
    text.extend(digest.remarks().map(|section| section.text(NAMED)));
    text + &format!("\ntest result: {}; finished in {:.2}s\n", digest.verdict.line(), digest.results.seconds)
}

fn table(device: &Device) -> String {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(["suite"].into_iter().chain(Tally::HEADINGS).chain(["seconds"]));
    for suite in device.suites() {
        let counts = Tally::of(suite).counts().map(|count| count.to_string());
        let seconds = format!("{:.1}", suite.iter().map(|record| record.seconds).sum::<f64>());
        table.add_row([suite[0].suite().to_owned()].into_iter().chain(counts).chain([seconds]));
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

/// Failures, gravest first; then known defects, warnings and why tests were not run.
fn findings(device: &Device) -> String {
    let records = || device.records.iter();
    let mut failed: Vec<_> =
        records().filter_map(|record| Some((record.gravest()?, &record.id, record.flaky))).collect();
    failed.sort();
    let warned = records().filter(|record| !record.status.is_failure() && !record.warnings.is_empty());
    let not_run: BTreeSet<_> =
        records().filter(|record| record.status == Status::NotRun).map(reason).collect();
    let lists: [Vec<String>; 4] = [
        failed
            .iter()
            .map(|(kind, id, flaky)| format!("{kind}{}: {id}", if *flaky { ", flaky" } else { "" }))
            .collect(),
        known_defects(device)
            .iter()
            .map(|(reason, tests)| format!("known defect: {reason} ({tests})"))
            .collect(),
        warned.map(|Record { id, warnings, .. }| format!("warning: {id}: {}", warnings[0])).collect(),
        not_run.into_iter().collect(),
    ];
    let mut text = String::new();
    for list in lists {
        text.extend(list.iter().take(NAMED).map(|line| format!(" {}\n", printable(line))));
        if list.len() > NAMED {
            text += &format!(" and {} more\n", list.len() - NAMED);
        }
    }
    text
}
