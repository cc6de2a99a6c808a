//! Lists of findings, each with a link to what it speaks of.

use super::{Badge, LISTED, encoded};
use crate::Harm;
use crate::results::Device;
use crate::results::compare::{Finding, Section};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct List<'a> {
    title: &'a str,
    is_bad: bool,
    is_grave: bool,
    count: usize,
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    test: &'a str,
    device: &'a str,
    text: &'a str,
    harm: Option<Badge>,
    link: Option<String>,
}

/// The gravest come first, since a long list is folded.
pub(super) fn list<'a>(section: &'a Section, devices: &[Device]) -> List<'a> {
    let device = |finding: &Finding| devices.iter().find(|device| device.name == finding.device);
    let mut findings = Vec::from_iter(&section.findings);
    findings.sort_by_key(|finding| finding.gravity());
    let entry = |&finding: &&'a Finding| Entry {
        test: &finding.test,
        device: &finding.device,
        text: &finding.text,
        harm: finding.harm.map(Badge::of),
        link: device(finding)
            .filter(|_| !section.is_of_another_run)
            .and_then(|device| link(&finding.test, device)),
    };
    List {
        title: section.title,
        is_bad: section.is_bad,
        is_grave: findings.iter().any(|finding| finding.harm.is_some_and(Harm::is_grave)),
        count: findings.len(),
        entries: findings.iter().take(LISTED).map(entry).collect(),
    }
}

/// To the device's facts, to a test, or to a search for the tests of a pattern. A test that has vanished has none.
fn link(test: &str, device: &Device) -> Option<String> {
    let name = encoded(&device.name);
    if test.is_empty() {
        return Some(format!("#facts-{name}"));
    }
    if device.record(test).is_some() {
        return Some(format!("#test={}@{name}", encoded(test)));
    }
    let words = if test.contains(['*', '?']) { test.replace(['*', '?'], " ") } else { format!("{test}::") };
    let is_meant = |id: &str| words.split_whitespace().all(|word| id.contains(word));
    let has_tests = device.records.iter().any(|record| is_meant(&record.id));
    has_tests.then(|| format!("#text={}&device={name}", encoded(words.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::tests::{device, passed};

    #[test]
    fn a_finding_links_to_what_the_page_has_of_it() {
        let device = device("x/0-acme", [passed("s::g::a+b"), passed("s::g::gone_not")]);
        for (test, expected) in [
            ("", Some("#facts-x/0-acme")),
            ("s::g::a+b", Some("#test=s::g::a%2Bb@x/0-acme")),
            ("s::*::a*", Some("#text=s::%20::a&device=x/0-acme")),
            ("s::g", Some("#text=s::g::&device=x/0-acme")),
            ("s::g::gone", None),
            ("t::*", None),
        ] {
            assert_eq!(link(test, &device).as_deref(), expected);
        }
    }
}
