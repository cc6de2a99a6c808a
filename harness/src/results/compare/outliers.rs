//! Among like devices, the one that differs from all the others.

use super::speed::{self, Direction};
use super::{Finding, facts};
use crate::results::record::Record;
use crate::results::{Device, Results};
use crate::{Better, Metric};
use std::collections::BTreeMap;

/// Of two devices, neither is the odd one.
const MIN_PEERS: usize = 2;

/// Devices are alike if they have the same name and platform.
pub(crate) fn outliers(results: &Results) -> Vec<Finding> {
    let mut groups = BTreeMap::<_, Vec<&Device>>::new();
    for device in &results.devices {
        groups.entry((&device.facts.name, &device.facts.platform)).or_default().push(device);
    }
    let mut findings = Vec::new();
    for group in groups.values().filter(|group| group.len() > MIN_PEERS) {
        let (mut own, mut tests) = (odd_facts(group), BTreeMap::<&str, Vec<(&Device, &Record)>>::new());
        for &device in group {
            device
                .records
                .iter()
                .for_each(|record| tests.entry(&record.id).or_default().push((device, record)));
        }
        own.extend(
            tests.values().flat_map(|records| odd_outcome(records).into_iter().chain(odd_speeds(records))),
        );
        own.sort_by(|one, other| one.device.cmp(&other.device));
        findings.append(&mut own);
    }
    findings
}

/// Those in which a device differs from every peer in the same way.
fn odd_facts(group: &[&Device]) -> Vec<Finding> {
    let mut sorts = BTreeMap::<_, Vec<&Device>>::new();
    for &device in group {
        sorts.entry((facts::rows(&device.facts), &device.facts.extensions)).or_default().push(device);
    }
    let mut findings = Vec::new();
    for device in sorts.values().filter(|devices| devices.len() == 1).map(|devices| devices[0]) {
        let peers = sorts.values().map(|devices| devices[0]).filter(|peer| peer.name != device.name);
        let mut each = peers.map(|peer| facts::differences(&device.facts, &peer.facts));
        let mut odd = each.next().unwrap_or_default();
        while let Some(differences) = each.next().filter(|_| !odd.is_empty()) {
            odd.retain(|text| differences.contains(text));
        }
        findings.extend(odd.iter().map(|text| Finding::new(&device.name, "", text)));
    }
    findings
}

fn odd_outcome(records: &[(&Device, &Record)]) -> Option<Finding> {
    let failed = Vec::from_iter(records.iter().filter(|(_, record)| record.status.is_failure()));
    let [(device, record)] = failed[..] else { return None };
    let passes = records.iter().filter(|(_, record)| record.has_run()).count() - 1;
    let text = format!("fails here, and on none of {passes} like devices");
    (passes >= MIN_PEERS).then(|| Finding::new(&device.name, &record.id, text))
}

/// Only the slowest can lie beyond all others.
fn odd_speeds(records: &[(&Device, &Record)]) -> Vec<Finding> {
    let mut speeds = BTreeMap::<_, Vec<(&Device, &Metric)>>::new();
    for &(device, record) in records {
        for metric in record.metrics.iter().filter(|metric| metric.better.is_some() && metric.value > 0.0) {
            speeds.entry((&metric.name, &metric.unit)).or_default().push((device, metric));
        }
    }
    let time = |metric: &Metric| {
        if metric.better == Some(Better::Lower) { metric.value } else { metric.value.recip() }
    };
    let odd = |mut all: Vec<(&Device, &Metric)>| {
        let slowest =
            (0..all.len()).max_by(|&one, &other| time(all[one].1).total_cmp(&time(all[other].1)))?;
        let (device, metric) = all.remove(slowest);
        let (others, tolerance) =
            (all.iter().map(|(_, other)| *other), speed::default_tolerance(&device.facts));
        let shift =
            speed::shift(metric, others, Direction::Slower, tolerance).filter(|shift| shift.is_real)?;
        Some(Finding::new(&device.name, &records[0].1.id, shift))
    };
    speeds.into_values().filter(|all| all.len() > MIN_PEERS).filter_map(odd).collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::timed;
    use super::*;
    use crate::results::tests::{device, failed, fleet, passed};

    #[test]
    fn one_of_three_like_devices_is_marked_for_its_facts_failures_and_speed() {
        let healthy = |name| device(name, [passed("s::g::a"), failed("s::g::all"), timed("s::g::t", 100.0)]);
        let odd = || {
            let mut odd = device("2-acme", [failed("s::g::a"), failed("s::g::all"), timed("s::g::t", 50.0)]);
            odd.facts.driver_version = "3.0".into();
            odd
        };
        let found = outliers(&fleet([healthy("0-acme"), healthy("1-acme"), odd()]));
        let expected = [
            "2-acme: driver version is 3.0 against 3.1",
            "s::g::a@2-acme: fails here, and on none of 2 like devices",
            "s::g::t@2-acme: upload: 50.0 GB/s against 100, 2.00 times slower (noise 1.15)",
        ];
        assert_eq!(found.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);

        let mut unlike = healthy("1-other");
        unlike.facts.name = "Other".into();
        assert_eq!(outliers(&fleet([healthy("0-acme"), unlike, odd()])), []);
    }
}
