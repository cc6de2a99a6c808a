//! Expectations that a run did not bear out.

use super::{Finding, Section};
use crate::results::{Device, Results};
use crate::text::counted;
use std::collections::{BTreeMap, BTreeSet};

/// Known defects that a new version lacks, expected failures that now pass, and entries that match nothing.
pub(crate) fn stale_expectations(results: &Results) -> [Section; 3] {
    let reasons: BTreeMap<_, _> =
        results.expectations.iter().map(|line| (&line.place, &line.reason)).collect();
    let mut passing = Vec::new();
    for device in &results.devices {
        // For each pattern: its tests that ran, and whether any failed, as expected or not.
        let mut patterns = BTreeMap::<_, (usize, bool)>::new();
        for record in &device.records {
            for listed in &record.listed {
                let (passes, failed) = patterns.entry((&listed.place, &listed.pattern)).or_default();
                *passes += usize::from(record.is_clean_pass());
                *failed |= listed.met || !record.failures.is_empty();
            }
        }
        for ((place, pattern), (passes, _)) in
            patterns.into_iter().filter(|(_, (passes, failed))| *passes > 0 && !failed)
        {
            let reason = reasons.get(place).map_or("", |reason| reason.as_str());
            let text = format!("{} passed, against {place}: {reason}", counted(passes, "test"));
            passing.push(Finding::new(&device.name, pattern.split('@').next().unwrap_or_default(), text));
        }
    }
    let mut idle: Vec<_> =
        results.expectations.iter().filter(|line| !line.names_a_test || !line.fits_a_device).collect();
    // A fleet's file has entries for other machines; one that names no test is wrong everywhere.
    idle.sort_by_key(|line| line.names_a_test);
    let idle = idle.into_iter().map(|line| {
        let cause =
            if line.names_a_test { "is for no device or driver version here" } else { "names no test" };
        Finding::new("", &line.pattern, format!("{} {cause}", line.place))
    });
    [
        Section::new(
            "Known defects that this version has fixed",
            results.devices.iter().flat_map(fixed).collect(),
        ),
        Section::new("Expected failures that now pass", passing),
        Section::new("Expectations that match nothing", idle.collect()),
    ]
}

/// The defects that were carried over from another version, and that no test met.
fn fixed(device: &Device) -> Vec<Finding> {
    let defects = device.records.iter().flat_map(|record| &record.known_defects);
    let mut told: BTreeSet<_> = defects.map(|defect| &defect.reason).collect();
    let gone =
        device.records.iter().flat_map(|record| record.gone.iter().map(move |reason| (record, reason)));
    let gone = gone.filter(|(_, reason)| told.insert(reason));
    gone.map(|(record, reason)| Finding::new(&device.name, &record.id, reason)).collect()
}
