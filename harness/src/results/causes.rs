//! Failures that probably share a cause: a call, a built-in or a feature that they use and few passing tests do.

use super::Device;
use super::record::Record;
use crate::Harm;
use crate::cl::words_for;
use std::collections::{BTreeMap, HashMap};

/// How strongly a failure points at a word, by where the word stands.
const SUSPECTED: f64 = 1.0;
const IN_ID: f64 = 0.8;
const IN_MESSAGE: f64 = 0.6;
const IN_RULE: f64 = 0.4;
/// What is added for a word whose every user fails.
const ALWAYS_FAILS: f64 = 0.7;
/// A word with less than this for it explains nothing.
const LEAST_WEIGHT: f64 = 0.1;
/// A word that a larger part of the passing tests use takes in no failure that does not point at it.
const COMMON: f64 = 0.5;

pub(crate) struct Cause<'a> {
    pub name: String,
    /// The smallest first.
    pub records: Vec<&'a Record>,
}

impl Cause<'_> {
    pub fn harm(&self) -> Option<Harm> {
        self.records.iter().filter_map(|record| record.new_harm()).min()
    }
}

/// A failed test, and how much speaks for each word as its cause.
struct Evidence<'a> {
    record: &'a Record,
    weights: BTreeMap<&'a str, f64>,
}

impl<'a> Evidence<'a> {
    fn of(record: &'a Record) -> Self {
        let failure = &record.failures[0];
        let suspects = failure.suspects.iter().map(|word| (word.as_str(), SUSPECTED));
        let mut weights = BTreeMap::new();
        // All else that the test of an invalid call uses is only there to set it up.
        if failure.suspects.is_empty() || failure.harm() != Some(Harm::InvalidCall) {
            let message = format!("{} {}", failure.input, failure.actual);
            let places = [(IN_ID, &record.id), (IN_MESSAGE, &message), (IN_RULE, &failure.rule)];
            let places = places.map(|(weight, text)| (weight, words_in(text)));
            for word in record.uses.split_whitespace() {
                let place = places.iter().find(|(_, words)| words.iter().any(|own| own == word));
                weights.insert(word, place.map_or(0.0, |(weight, _)| *weight));
            }
        }
        weights.extend(suspects);
        weights.retain(|_, _| failure.harm().is_some());
        Self { record, weights }
    }

    /// Whether a cause that other failures have established will do for this one too.
    fn accepts(&self, word: &str, is_common: bool) -> bool {
        let best = self.weights.values().copied().fold(0.0, f64::max);
        self.weights.get(word).is_some_and(|&weight| 2.0 * weight >= best || (best < SUSPECTED && !is_common))
    }
}

fn words_in(text: &str) -> Vec<String> {
    let names = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter));
    names.flat_map(|name| words_for(name, true).into_iter().chain([name.to_owned()])).collect()
}

/// A device's failures in groups, the gravest first.
pub(crate) fn causes(device: &Device) -> Vec<Cause<'_>> {
    let (failed, others): (Vec<_>, Vec<_>) =
        device.records.iter().partition(|record| !record.failures.is_empty());
    if failed.is_empty() {
        return Vec::new();
    }
    let passed: Vec<_> = others.into_iter().filter(|record| record.status.is_pass()).collect();
    let passes = counts(passed.iter().flat_map(|record| record.uses.split_whitespace()));
    let passes = |word: &str| passes.get(word).copied().unwrap_or(0.0);
    let mut left: Vec<_> = failed.into_iter().map(Evidence::of).collect();
    let fails = counts(left.iter().flat_map(|evidence| evidence.weights.keys().copied()));
    let mut scores = BTreeMap::<&str, f64>::new();
    for (word, weight) in left.iter_mut().flat_map(|evidence| &mut evidence.weights) {
        *weight += ALWAYS_FAILS * fails[word] / (fails[word] + passes(word));
        *scores.entry(word).or_default() += *weight;
    }

    let mut causes = Vec::new();
    while let Some((&word, _)) = scores
        .iter()
        .filter(|(_, score)| **score >= LEAST_WEIGHT)
        .max_by(|one, other| one.1.total_cmp(other.1))
    {
        let is_common = passes(word) > COMMON * passed.len() as f64;
        let members: Vec<_> = left.extract_if(.., |evidence| evidence.accepts(word, is_common)).collect();
        for (own, weight) in members.iter().flat_map(|member| &member.weights) {
            scores.entry(own).and_modify(|score| *score -= weight);
        }
        scores.remove(word);
        let records: Vec<_> = members.into_iter().map(|member| member.record).collect();
        causes.extend((!records.is_empty()).then(|| Cause { name: word.to_owned(), records }));
    }
    // The tests of a group are the next best thing to go by.
    for tests in left.chunk_by(|one, next| one.record.group() == next.record.group()) {
        let records = tests.iter().map(|evidence| evidence.record).collect();
        causes.push(Cause { name: format!("something in {}", tests[0].record.group()), records });
    }

    for cause in &mut causes {
        let size = |record: &Record| (record.uses.split_whitespace().count(), record.checks);
        cause.records.sort_by_cached_key(|record| {
            (record.failures[0].gravity().0, record.new_harm(), record.flaky, size(record))
        });
    }
    causes.sort_by_cached_key(|cause| {
        (cause.harm().is_none(), cause.harm(), std::cmp::Reverse(cause.records.len()))
    });
    causes
}

fn counts<'a>(words: impl Iterator<Item = &'a str>) -> HashMap<&'a str, f64> {
    let mut counts = HashMap::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1.0);
    counts
}
