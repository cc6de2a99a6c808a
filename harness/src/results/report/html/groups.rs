//! Tests that share a reason: a likely cause of their failures, a known defect, or why they did not run.

use super::super::digest::Digest;
use super::super::opening::{MetDefect, known_defects};
use super::super::reason;
use super::super::wording::details_without_command;
use super::Badge;
use crate::results::Device;
use crate::results::record::Record;
use crate::text::{counted, listed, shortened};
use crate::{Harm, printable};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;

/// How many groups of one kind the page has at most, and how many failures it spells out. The search has all tests.
pub(super) const MAX_ROWS: usize = 2000;
/// The details of those failures together.
const MAX_DETAILS: usize = 8_000_000;
const MAX_NAME: usize = 1000;
const MAX_GLIMPSE: usize = 200;
const NAMED_DEVICES: usize = 3;
/// No more groups than this are worth folding away.
const FEW: usize = 5;

pub(super) struct Group<'a> {
    pub name: String,
    harm: Option<Harm>,
    /// The first shows it best.
    pub tests: Vec<(&'a Device, &'a Record)>,
}

impl<'a> Group<'a> {
    fn new(name: impl Display, harm: Option<Harm>, device: &'a Device, records: &[&'a Record]) -> Self {
        Self { name: name_of(name), harm, tests: records.iter().map(|&record| (device, record)).collect() }
    }
}

fn name_of(reason: impl Display) -> String {
    printable(&shortened(&reason.to_string(), MAX_NAME))
}

/// The names of a test's groups, but for its likely cause, which only the other tests can tell.
pub(super) fn names(record: &Record) -> impl Iterator<Item = String> {
    record.known_defects.iter().map(name_of).chain((!record.has_run()).then(|| name_of(reason(record))))
}

/// One group for each name, whatever the device; the gravest first. Invalid calls stay apart, as in a device's causes.
fn merged(mut parts: Vec<Group<'_>>) -> Vec<Group<'_>> {
    parts.sort_by_key(|part| Harm::rank(part.harm));
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for Group { name, harm, tests } in parts {
        let at = *places.entry((name.clone(), harm == Some(Harm::InvalidCall))).or_insert(groups.len());
        if at == groups.len() {
            groups.push(Group { name, harm, tests: Vec::new() });
        }
        groups[at].tests.extend(tests);
    }
    groups
}

pub(super) fn causes<'a>(digest: &Digest<'a>) -> Vec<Group<'a>> {
    let mut parts = Vec::new();
    for (device, causes) in digest.devices() {
        parts
            .extend(causes.iter().map(|cause| Group::new(&cause.name, cause.harm(), device, &cause.records)));
        // Another program's results may say that a test failed, and not how.
        let bare =
            device.records.iter().filter(|record| record.status.is_failure() && record.failures.is_empty());
        parts.extend(bare.map(|record| Group::new("not recorded", None, device, &[record])));
    }
    merged(parts)
}

pub(super) fn defects(devices: &[Device]) -> Vec<Group<'_>> {
    let parts = devices.iter().flat_map(|device| {
        let group = |MetDefect { defect, records }| Group::new(defect, defect.harm(), device, &records);
        Vec::from_iter(known_defects(device).into_iter().map(group))
    });
    merged(parts.collect())
}

/// The commonest reason first.
pub(super) fn skips(devices: &[Device]) -> Vec<Group<'_>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for device in devices {
        for record in device.records.iter().filter(|record| !record.has_run()) {
            by_name.entry(name_of(reason(record))).or_default().push((device, record));
        }
    }
    let mut groups =
        Vec::from_iter(by_name.into_iter().map(|(name, tests)| Group { name, harm: None, tests }));
    groups.sort_by_key(|group| Reverse(group.tests.len()));
    groups
}

/// The groups that do one kind of harm.
#[derive(Serialize)]
pub(super) struct Tier<'a> {
    harm: Option<Badge>,
    is_open: bool,
    groups: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct Shown<'a> {
    name: &'a str,
    count: usize,
    tests: String,
    devices: String,
    /// The first test, its device, and the start of its failure.
    test: &'a str,
    device: &'a str,
    glimpse: String,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    word: &'a str,
    id: &'a str,
    device: &'a str,
    harm: Option<Badge>,
    is_tolerated: bool,
    kind: String,
    details: String,
    repeat: String,
}

fn row<'a>(&(device, record): &(&'a Device, &'a Record), room: usize) -> Row<'a> {
    Row {
        word: record.word(),
        id: &record.id,
        device: &device.name,
        harm: record.new_harm().map(Badge::of),
        is_tolerated: record.was_tolerated(),
        kind: record.gravest().map(|kind| kind.to_string()).unwrap_or_default(),
        details: shortened(&details_without_command(record), room),
        repeat: printable(&record.repeat),
    }
}

fn shown<'a>(group: &'a Group<'_>, rows: Vec<Row<'a>>) -> Shown<'a> {
    let (device, record) = group.tests[0];
    let devices = BTreeSet::from_iter(group.tests.iter().map(|(device, _)| &device.name));
    let failure = record
        .evidence
        .first()
        .cloned()
        .or(record.failures.first().map(ToString::to_string))
        .unwrap_or_default();
    Shown {
        name: &group.name,
        count: group.tests.len(),
        tests: counted(group.tests.len(), "test"),
        devices: listed(devices, NAMED_DEVICES),
        test: &record.id,
        device: &device.name,
        glimpse: printable(&shortened(failure.lines().next().unwrap_or_default(), MAX_GLIMPSE)),
        rows,
    }
}

fn tiers_with<'a>(groups: &'a [Group<'_>], rows: impl Fn(&'a Group<'_>) -> Vec<Row<'a>>) -> Vec<Tier<'a>> {
    let tier = |alike: &'a [Group<'_>]| Tier {
        harm: alike[0].harm.map(Badge::of),
        is_open: alike[0].harm.is_some_and(Harm::is_grave) || groups.len() <= FEW,
        groups: alike.iter().map(|group| shown(group, rows(group))).collect(),
    };
    groups[..groups.len().min(MAX_ROWS)].chunk_by(|one, next| one.harm == next.harm).map(tier).collect()
}

pub(super) fn tiers<'a>(groups: &'a [Group<'_>]) -> Vec<Tier<'a>> {
    tiers_with(groups, |_| Vec::new())
}

/// With a row for each failure. Where they are too many, the largest groups are cut, and each keeps its first.
pub(super) fn tiers_of_failures<'a>(causes: &'a [Group<'_>]) -> Vec<Tier<'a>> {
    let rows_with = |each: usize| causes.iter().map(|cause| cause.tests.len().min(each)).sum::<usize>();
    let each = (2..=MAX_ROWS).take_while(|&each| rows_with(each) <= MAX_ROWS).last().unwrap_or(1);
    let room = MAX_DETAILS / rows_with(each).clamp(1, MAX_ROWS);
    tiers_with(causes, |cause| cause.tests.iter().take(each).map(|test| row(test, room)).collect())
}
