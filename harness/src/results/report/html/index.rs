//! The tests as compact data for the page's search, which shows only as many as are asked for.

use super::super::wording::details_without_command;
use super::Badge;
use super::groups::{self, Group};
use crate::results::Results;
use crate::results::record::Record;
use crate::text::figure;
use crate::{Harm, printable};
use serde::Serialize;
use std::collections::HashMap;
use std::hash::Hash;

/// The details of all tests together. Those of the gravest are taken first.
const MAX_DETAIL_BYTES: usize = 16_000_000;
const LEFT_OUT: &str = "The page has no room for this test's details; they are in the results file.";

/// Values, each stored once.
struct Table<T>(HashMap<T, usize>);

impl<T: Hash + Eq> Table<T> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    fn place(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    fn into_list(self) -> Vec<T> {
        let mut list = Vec::from_iter(self.0);
        list.sort_unstable_by_key(|(_, place)| *place);
        list.into_iter().map(|(value, _)| value).collect()
    }
}

/// How a test ended.
#[derive(Serialize, PartialEq, Eq, Hash)]
struct Outcome {
    word: &'static str,
    harm: Option<&'static str>,
    is_tolerated: bool,
    /// The places of its groups' names.
    reasons: Vec<usize>,
}

#[derive(Serialize)]
struct Index<'a> {
    ids: Vec<&'a str>,
    devices: Vec<&'a str>,
    outcomes: Vec<Outcome>,
    /// Each is a text, and the command that repeats the test.
    details: Vec<(String, String)>,
    reasons: Vec<String>,
    harms: [Badge; Harm::ALL.len()],
    /// For each test: the places of its id, device, outcome and details, and its milliseconds.
    tests: Vec<[usize; 5]>,
}

fn details_and_metrics(record: &Record) -> String {
    let mut text = details_without_command(record);
    for metric in &record.metrics {
        let input = metric.input.as_ref().map(|input| format!(" at {input}")).unwrap_or_default();
        text += &printable(&format!("  {}: {} {}{input}", metric.name, figure(metric.value), metric.unit));
        text.push('\n');
    }
    text
}

/// JSON that can stand inside a `script` element. Failures come first, and the gravest harm within them and the rest.
pub(super) fn json(results: &Results, causes: &[Group<'_>]) -> String {
    let mut cause_of = HashMap::new();
    for cause in causes {
        cause_of.extend(cause.tests.iter().map(|(device, record)| ((&device.name, &record.id), &cause.name)));
    }
    let mut records = Vec::new();
    for (at, device) in results.devices.iter().enumerate() {
        records.extend(device.records.iter().map(|record| (at, record, record.harm())));
    }
    records.sort_by_key(|&(_, record, harm)| (!record.status.is_failure(), Harm::rank(harm)));

    let (mut ids, mut outcomes, mut details, mut reasons) =
        (Table::new(), Table::new(), Table::new(), Table::new());
    let (mut tests, mut bytes) = (Vec::with_capacity(records.len()), 0);
    for (at, record, harm) in records {
        let cause = cause_of.get(&(&results.devices[at].name, &record.id)).map(|&name| name.clone());
        let outcome = Outcome {
            word: record.word(),
            harm: harm.map(Harm::keyword),
            is_tolerated: record.was_tolerated(),
            reasons: cause.into_iter().chain(groups::names(record)).map(|name| reasons.place(name)).collect(),
        };
        let own = (details_and_metrics(record), printable(&record.repeat));
        let size = if details.0.contains_key(&own) { 0 } else { own.0.len() + own.1.len() };
        let has_room = size == 0 || bytes < MAX_DETAIL_BYTES;
        bytes += size;
        let own = details.place(if has_room { own } else { (LEFT_OUT.to_owned(), String::new()) });
        let milliseconds = (record.seconds * 1e3).round() as usize;
        tests.push([ids.place(record.id.as_str()), at, outcomes.place(outcome), own, milliseconds]);
    }
    let index = Index {
        ids: ids.into_list(),
        devices: results.devices.iter().map(|device| device.name.as_str()).collect(),
        outcomes: outcomes.into_list(),
        details: details.into_list(),
        reasons: reasons.into_list(),
        harms: Harm::ALL.map(Badge::of),
        tests,
    };
    serde_json::to_string(&index).expect("lists of texts and numbers are JSON").replace('<', "\\u003c")
}
