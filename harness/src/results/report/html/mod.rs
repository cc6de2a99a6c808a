//! One self-contained HTML page. All but the search works without scripts.

mod charts;
mod curves;
mod index;

use super::digest::{Digest, Tally};
use super::wording::details_without_command;
use crate::printable;
use crate::results::Device;
use crate::results::compare::{Comparison, Finding, Section, facts};
use crate::results::record::Record;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, context};
use serde::Serialize;
use std::io::{self, Write};

/// How many findings a list has at most, and how many failures are spelled out. The search has all tests.
const LISTED: usize = 200;
const FAILURES: usize = 25;
/// Once the page has this many bars and points, further devices get no charts.
const MAX_MARKS: usize = 30_000;

#[derive(Serialize)]
struct List<'a> {
    title: &'a str,
    is_bad: bool,
    count: usize,
    findings: &'a [Finding],
}

fn list(section: &Section) -> List<'_> {
    let count = section.findings.len();
    List {
        title: section.title,
        is_bad: section.is_bad,
        count,
        findings: &section.findings[..count.min(LISTED)],
    }
}

#[derive(Serialize)]
struct Cell {
    class: &'static str,
    phrases: Vec<String>,
    is_outlier: bool,
}

fn cell(tally: Tally, is_outlier: bool) -> Cell {
    let classes = [
        (tally.fail, "fail"),
        (tally.not_run, "warn"),
        (tally.pass + tally.warn, "pass"),
        (tally.known, "known"),
    ];
    let class = classes.iter().find(|(count, _)| *count > 0).map_or("skip", |(_, class)| class);
    Cell { class, phrases: tally.phrases(), is_outlier }
}

#[derive(Serialize)]
struct Failed<'a> {
    word: &'a str,
    kind: String,
    id: &'a str,
    device: String,
    details: String,
    repeat: String,
}

fn failed<'a>(&(device, record): &(&Device, &'a Record)) -> Failed<'a> {
    Failed {
        word: record.word(),
        kind: record.gravest().map(|kind| kind.to_string()).unwrap_or_default(),
        id: &record.id,
        device: device.title(),
        details: details_without_command(record),
        repeat: printable(&record.repeat),
    }
}

#[derive(Serialize)]
struct Column<'a> {
    name: &'a str,
    model: String,
    driver: String,
    is_outlier: bool,
    facts: Vec<(String, String)>,
    charts: Vec<charts::Chart>,
    /// It has measurements, and the page no room for them.
    is_cut: bool,
}

fn columns<'a>(digest: &'a Digest<'_>) -> Vec<Column<'a>> {
    let (odd, mut marks) = (digest.odd_cells(), 0);
    let column = |device: &'a Device| {
        let own = &device.facts;
        let hosts = Vec::from_iter(device.hosts.iter().map(String::as_str)).join(", ");
        let lists = [("hosts", hosts), ("extensions", own.extensions.join(" "))];
        let rows = facts::rows(own).into_iter().chain(facts::identity(own)).chain(lists);
        let is_cut = marks > MAX_MARKS && device.records.iter().any(|record| !record.metrics.is_empty());
        let charts = if is_cut { Vec::new() } else { charts::charts(device) };
        marks += charts.iter().map(|chart| chart.size).sum::<usize>();
        Column {
            name: &device.name,
            model: printable(&own.name),
            driver: printable(&own.driver_version),
            is_outlier: odd.iter().any(|(name, _)| *name == device.name),
            facts: rows
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| (printable(name), printable(&value)))
                .collect(),
            charts,
            is_cut,
        }
    };
    digest.results.devices.iter().map(column).collect()
}

fn matrix<'a>(digest: &Digest<'a>) -> Vec<(&'a str, Vec<Cell>)> {
    let odd = digest.odd_cells();
    let row = |(suite, tallies): (&'a str, Vec<Tally>)| {
        let cells = tallies.into_iter().zip(&digest.results.devices);
        (
            suite,
            cells.map(|(tally, device)| cell(tally, odd.contains(&(device.name.as_str(), suite)))).collect(),
        )
    };
    digest.matrix().into_iter().map(row).collect()
}

pub(super) fn write(mut file: impl Write, digest: &Digest<'_>) -> io::Result<()> {
    let (failures, known, (headline, code)) = (digest.failures(), digest.known_defects(), digest.headline());
    let problems: Vec<_> =
        digest.verdict.problems.iter().take(LISTED).map(|problem| printable(problem)).collect();
    let comparison = digest.comparison.as_ref();
    let page = context! {
        // The problems are listed beneath it.
        headline => if headline.starts_with("INCOMPLETE") { "INCOMPLETE" } else { headline },
        is_good => code == 0,
        tally => Serde(digest.verdict.tally),
        circumstances => digest.circumstances(),
        problems => Serde(problems),
        comparison => comparison.map(|Comparison { headline: own, extent, .. }| {
            if own == headline { extent.clone() } else { format!("{own}; {extent}") }
        }),
        changes => Serde(digest.changes().map(list).collect::<Vec<_>>()),
        remarks => Serde(digest.remarks().map(list).collect::<Vec<_>>()),
        known => Serde(list(&known)),
        matrix => Serde(matrix(digest)),
        failures => Serde(failures.iter().take(FAILURES).map(failed).collect::<Vec<_>>()),
        devices => Serde(columns(digest)),
        index => index::json(digest.results),
        style => include_str!("page.css"),
        script => include_str!("search.js"),
    };
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // The name's ending turns on escaping for all that the template does not mark as safe.
    let html = environment
        .render_named_str("page.html", include_str!("page.html"), page)
        .map_err(io::Error::other)?;
    file.write_all(html.as_bytes())
}
