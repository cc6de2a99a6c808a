//! The tests as compact data for the page's search, which shows only as many as are asked for.

use super::super::details;
use crate::printable;
use crate::results::Results;
use crate::results::record::Record;
use crate::text::figure;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::HashMap;

/// The details of all tests together. Those of failures are taken first.
const MAX_DETAIL_BYTES: usize = 16_000_000;
const LEFT_OUT: &str = "The page has no room for this test's details; they are in the results file.";

/// Texts, each stored once.
#[derive(Default)]
struct Table<'a> {
    places: HashMap<Cow<'a, str>, usize>,
    bytes: usize,
}

impl<'a> Table<'a> {
    fn place(&mut self, text: impl Into<Cow<'a, str>>) -> usize {
        let next = self.places.len();
        *self.places.entry(text.into()).or_insert_with_key(|text| {
            self.bytes += text.len();
            next
        })
    }

    fn into_list(self) -> Vec<Cow<'a, str>> {
        let mut list = vec![Cow::default(); self.places.len()];
        self.places.into_iter().for_each(|(text, place)| list[place] = text);
        list
    }
}

#[derive(Serialize)]
struct Index<'a> {
    ids: Vec<Cow<'a, str>>,
    words: Vec<Cow<'a, str>>,
    details: Vec<Cow<'a, str>>,
    devices: Vec<&'a str>,
    /// For each test: the places of its id, device, outcome and details, and its milliseconds.
    tests: Vec<[usize; 5]>,
}

fn details_and_metrics(record: &Record) -> String {
    let mut text = details(record);
    for metric in &record.metrics {
        let input = metric.input.as_ref().map(|input| format!(" at {input}")).unwrap_or_default();
        text += &printable(&format!("  {}: {} {}{input}", metric.name, figure(metric.value), metric.unit));
        text.push('\n');
    }
    text
}

/// JSON that can stand inside a `script` element.
pub(super) fn json(results: &Results) -> String {
    let (mut ids, mut words, mut texts) = (Table::default(), Table::default(), Table::default());
    let mut tests = Vec::new();
    for failures in [true, false] {
        for (at, device) in results.devices.iter().enumerate() {
            for record in device.records.iter().filter(|record| record.status.is_failure() == failures) {
                let text = details_and_metrics(record);
                let has_room = text.is_empty() || texts.bytes < MAX_DETAIL_BYTES;
                let text = if has_room { texts.place(text) } else { texts.place(LEFT_OUT) };
                let milliseconds = (record.seconds * 1e3).round() as usize;
                tests.push([ids.place(&record.id), at, words.place(record.word()), text, milliseconds]);
            }
        }
    }
    let devices = results.devices.iter().map(|device| device.name.as_str()).collect();
    let index =
        Index { ids: ids.into_list(), words: words.into_list(), details: texts.into_list(), devices, tests };
    serde_json::to_string(&index).expect("lists of texts and numbers are JSON").replace('<', "\\u003c")
}
