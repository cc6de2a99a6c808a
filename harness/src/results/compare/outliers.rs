//! Among like devices, the one that differs from all the others.

use super::speed::{self, Direction};
use super::{Finding, facts, metric_of};
use crate::results::record::{Record, Status};
use crate::results::{Device, Results};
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
        for device in group {
            let peers: Vec<&Device> = group.iter().copied().filter(|peer| peer.name != device.name).collect();
            let odd = odd_facts(device, &peers).into_iter();
            findings.extend(odd.map(|text| Finding::new(&device.name, "", text)));
            for record in &device.records {
                let odd = odd_outcome(record, &peers).into_iter().chain(odd_speeds(record, device, &peers));
                findings.extend(odd.map(|text| Finding::new(&device.name, &record.id, text)));
            }
        }
    }
    findings
}

/// Those in which it differs from every peer in the same way.
fn odd_facts(device: &Device, peers: &[&Device]) -> Vec<String> {
    let mut odd = facts::differences(&device.facts, &peers[0].facts);
    for peer in &peers[1..] {
        if !odd.is_empty() {
            let differences = facts::differences(&device.facts, &peer.facts);
            odd.retain(|text| differences.contains(text));
        }
    }
    odd
}

fn odd_outcome(record: &Record, peers: &[&Device]) -> Option<String> {
    if !record.status.is_failure() {
        return None;
    }
    let mut passes = 0;
    for other in peers.iter().filter_map(|peer| peer.record(&record.id)) {
        match other.status {
            Status::Fail | Status::Crash | Status::Timeout => return None,
            Status::Pass | Status::Warn | Status::KnownDefect => passes += 1,
            Status::Skip | Status::NotRun => {}
        }
    }
    (passes >= MIN_PEERS).then(|| format!("fails here, and on none of {passes} like devices"))
}

fn odd_speeds(record: &Record, device: &Device, peers: &[&Device]) -> Vec<String> {
    let tolerance = speed::default_tolerance(&device.facts);
    let speeds = record.metrics.iter().filter(|metric| metric.better.is_some());
    let slow = speeds.filter_map(|metric| {
        let others: Vec<_> =
            peers.iter().filter_map(|peer| metric_of(peer, &record.id, &metric.name)).collect();
        let enough = others.len() >= MIN_PEERS;
        speed::shift(metric, others, Direction::Slower, tolerance).filter(|shift| enough && shift.is_real)
    });
    slow.map(|shift| shift.to_string()).collect()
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
