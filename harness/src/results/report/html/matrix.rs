//! The table of suites and devices.

use super::super::digest::{Digest, Tally};
use super::Badge;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Matrix<'a> {
    /// The devices' places. Those that need a look come first, since a narrow screen shows few.
    columns: Vec<usize>,
    /// Each suite, with a cell for each device by its place.
    rows: Vec<(&'a str, Vec<Cell>)>,
}

#[derive(Serialize)]
struct Cell {
    class: &'static str,
    phrases: Vec<String>,
    harm: Option<Badge>,
    is_outlier: bool,
}

fn cell(tally: Tally, is_outlier: bool) -> Cell {
    let classes = [
        (tally.fail > 0, "fail"),
        (tally.not_run > 0 || tally.grave_harm().is_some(), "warn"),
        (tally.pass + tally.warn > 0, "pass"),
        (tally.known > 0, "known"),
    ];
    let class = classes.iter().find(|(applies, _)| *applies).map_or("skip", |(_, class)| class);
    Cell { class, phrases: tally.phrases(), harm: tally.grave_harm().map(Badge::of), is_outlier }
}

pub(super) fn matrix<'a>(digest: &Digest<'a>) -> Matrix<'a> {
    let (devices, odd, tallies) = (&digest.results.devices, digest.odd_cells(), digest.matrix());
    let mut columns = Vec::from_iter(0..devices.len());
    columns.sort_by_cached_key(|&at| {
        let lacks = |has: fn(&Tally) -> bool| !tallies.values().any(|row| has(&row[at]));
        let is_usual = odd.iter().all(|(name, _)| *name != devices[at].name);
        (
            lacks(|own| own.fail > 0),
            lacks(|own| own.not_run > 0),
            is_usual,
            lacks(|own| own.grave_harm().is_some()),
        )
    });
    let row = |(suite, tallies): (&'a str, Vec<Tally>)| {
        let cells = tallies.into_iter().zip(devices);
        (
            suite,
            cells.map(|(tally, device)| cell(tally, odd.contains(&(device.name.as_str(), suite)))).collect(),
        )
    };
    Matrix { columns, rows: tallies.into_iter().map(row).collect() }
}
