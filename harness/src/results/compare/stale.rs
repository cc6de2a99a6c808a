//! A user's expectations that a run did not bear out.

use super::{Finding, Section};
use crate::results::Results;
use crate::text::counted;
use std::collections::BTreeMap;

/// Expected failures that now pass, and entries that match nothing.
pub(crate) fn stale_expectations(results: &Results) -> [Section; 2] {
    let reasons: BTreeMap<_, _> =
        results.expectations.iter().map(|line| (&line.place, &line.reason)).collect();
    let mut passing = Vec::new();
    for device in &results.devices {
        // For each pattern: its tests that ran, and whether any failed, as expected or not.
        let mut patterns = BTreeMap::<_, (usize, bool)>::new();
        for record in &device.records {
            for listed in &record.listed {
                let (passes, failed) = patterns.entry((&listed.place, &listed.pattern)).or_default();
                *passes += usize::from(record.status.is_pass());
                *failed |= listed.met || record.status.is_failure();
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
        Section::new("Expected failures that now pass", passing),
        Section::new("Expectations that match nothing", idle.collect()),
    ]
}
