//! One self-contained HTML page. All but the search and the buttons works without scripts.

mod charts;
mod curves;
mod groups;
mod index;
mod lists;
mod matrix;

use super::digest::Digest;
use crate::results::Device;
use crate::results::compare::{Comparison, facts};
use crate::{Harm, printable};
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use std::io::{self, Write};

/// How many findings a list has at most. The search has all tests.
const LISTED: usize = 200;
/// Once the page has this many bars and points, further devices get no charts.
const MAX_MARKS: usize = 30_000;

/// A harm, as the page shows it.
#[derive(Serialize)]
struct Badge {
    keyword: &'static str,
    word: String,
    meaning: &'static str,
    is_grave: bool,
}

impl Badge {
    fn of(harm: Harm) -> Self {
        Self {
            keyword: harm.keyword(),
            word: harm.to_string(),
            meaning: harm.meaning(),
            is_grave: harm.is_grave(),
        }
    }
}

/// A value in a link. What ids and devices' names usually have stays readable.
fn encoded(text: &str) -> String {
    const SPELLED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.').remove(b':').remove(b'/');
    utf8_percent_encode(text, SPELLED).to_string()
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

pub(super) fn write(mut file: impl Write, digest: &Digest<'_>) -> io::Result<()> {
    let (devices, opening, (headline, code)) = (&digest.results.devices, digest.opening(), digest.headline());
    let (causes, defects, skips) = (groups::causes(digest), groups::defects(devices), groups::skips(devices));
    let problems: Vec<_> =
        digest.verdict.problems.iter().take(LISTED).map(|problem| printable(problem)).collect();
    let comparison = digest.comparison.as_ref();
    let untested = [digest.untested_extensions()];
    let list = |section| lists::list(section, devices);
    let left_out = |groups: &[groups::Group<'_>]| groups.len().saturating_sub(groups::MAX_ROWS);
    let page = context! {
        // The problems are listed beneath it.
        headline => if headline.starts_with("INCOMPLETE") { "INCOMPLETE" } else { headline },
        tone => match code {
            0 if opening.iter().any(|sentence| sentence.is_grave) => "warn",
            0 => "pass",
            _ => "fail",
        },
        opening => Serde(&opening),
        tally => Serde(digest.verdict.tally),
        tolerated => digest.results.records().filter(|record| record.was_tolerated()).count(),
        circumstances => digest.circumstances(),
        problems => Serde(problems),
        comparison => comparison.map(|Comparison { headline: own, extent, .. }| {
            if own == headline { extent.clone() } else { format!("{own}; {extent}") }
        }),
        changes => Serde(digest.changes().map(list).collect::<Vec<_>>()),
        remarks => Serde(digest.remarks().chain(untested.iter().filter(|own| !own.findings.is_empty())).map(list).collect::<Vec<_>>()),
        matrix => Serde(matrix::matrix(digest)),
        causes => Serde(groups::tiers_of_failures(&causes)),
        more_causes => left_out(&causes),
        defects => Serde(groups::tiers(&defects)),
        more_defects => left_out(&defects),
        skips => Serde(groups::tiers(&skips)),
        more_skips => left_out(&skips),
        harms => Serde(Harm::ALL.map(Badge::of)),
        devices => Serde(columns(digest)),
        index => index::json(digest.results, &causes),
        style => include_str!("page.css"),
        script => concat!(include_str!("search.js"), include_str!("address.js"), include_str!("copy.js")),
    };
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("encoded", encoded);
    // The name's ending turns on escaping for all that the template does not mark as safe.
    let html = environment
        .render_named_str("page.html", include_str!("page.html"), page)
        .map_err(io::Error::other)?;
    file.write_all(html.as_bytes())
}
