//! Failures that probably share a cause: a call, a built-in or a feature that they use and few passing tests do.

use super::Device;
use super::record::{Blame, Record};
use crate::Harm;
use crate::cl::words_for;
use regex::Regex;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

/// How strongly a failure points at a word, by where the word stands.
const SUSPECTED: f64 = 1.0;
const IN_ID: f64 = 0.8;
const IN_MESSAGE: f64 = 0.6;
const IN_RULE: f64 = 0.4;
/// For a word whose parts are all in the id, as `fill` and `image` are in `images::fill::2d`.
const PARTS_IN_ID: f64 = 0.5;
/// For the build or the launch that failed: it is to blame only if nothing in the program stands out.
const CARRIER: f64 = 0.45;
const BUILD: &str = "clBuildProgram";
const LAUNCH: &str = "clEnqueueNDRangeKernel";
/// How the calls start that tests make on the side. They are a cause only where a failure points at them.
const CHORES: [&str; 4] = ["clFinish", "clGet", "clRelease", "clRetain"];
/// What is added for a word whose every user fails.
const ALWAYS_FAILS: f64 = 0.7;
/// The part of that for a command which only one failing test uses, without naming it.
const LONE_USE: f64 = 0.5;
/// A word with less than this for it explains nothing.
const LEAST_WEIGHT: f64 = 0.1;
/// A word also takes in failures that merely use it, if this part of all failures points at it, or this part
/// of the tests that use it fail.
const PART_OF_FAILURES: f64 = 0.3;
const PART_OF_USERS: f64 = 0.2;
/// If this part of all failures uses such a word, it takes in even those that point elsewhere.
const NEARLY_ALL: f64 = 0.9;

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
        let suspects = failure
            .suspects
            .iter()
            .map(|word| (word.as_str(), if word == BUILD { CARRIER } else { SUSPECTED }));
        let mut weights = BTreeMap::new();
        // All else that the test of an invalid call uses is only there to set it up.
        if failure.suspects.is_empty() || failure.harm() != Some(Harm::InvalidCall) {
            let message = format!("{} {}", failure.input, failure.actual);
            let places = [(IN_ID, &record.id), (IN_MESSAGE, &message), (IN_RULE, &failure.rule)];
            let places = places.map(|(weight, text)| (weight, words_in(text)));
            for word in record.uses.split_whitespace() {
                let place = places.iter().find(|(_, words)| words.iter().any(|own| own == word));
                let is_carrier = word == LAUNCH && failure.harm() == Some(Harm::WrongResult);
                let otherwise = if is_carrier { CARRIER } else { PARTS_IN_ID * part_named(word, &record.id) };
                weights.insert(word, place.map_or(0.0, |(weight, _)| *weight).max(otherwise));
            }
        }
        weights.extend(suspects);
        weights.retain(|_, _| failure.harm().is_some());
        Self { record, weights }
    }

    fn strongest(&self) -> f64 {
        self.weights.values().copied().fold(0.0, f64::max)
    }

    fn points_at(&self, word: &str) -> bool {
        self.weights.get(word).is_some_and(|weight| 2.0 * weight >= self.strongest())
    }

    /// Whether a cause that other failures have established will do for this one too.
    fn allows(&self, word: &str) -> bool {
        self.weights.contains_key(word) && self.strongest() < SUSPECTED
    }
}

/// How much of a name, such as `clEnqueueFillImage` or `get_global_offset`, stands in an id.
fn part_named(word: &str, id: &str) -> f64 {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[A-Z]?[a-z]{3,}|[A-Z]{3,}").expect("it is valid"));
    let parts = PART.find_iter(word).map(|part| part.as_str().to_lowercase());
    let parts: Vec<_> = parts.filter(|part| !["get", "enqueue"].contains(&part.as_str())).collect();
    parts.iter().filter(|part| id.contains(*part)).count() as f64 / parts.len().max(1) as f64
}

fn words_in(text: &str) -> Vec<String> {
    let names = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter));
    names.flat_map(|name| words_for(name, true).into_iter().chain([name.to_owned()])).collect()
}

/// A device's failures in groups, the gravest first.
pub(crate) fn causes(device: &Device) -> Vec<Cause<'_>> {
    let failed = device.records.iter().filter(|record| !record.failures.is_empty());
    let (diagnosed, failed): (Vec<_>, Vec<_>) = failed.partition(|record| record.blame.is_some());
    // What a driver does with invalid calls says little about what it does with valid ones.
    let (invalid, valid): (Vec<_>, Vec<_>) =
        failed.into_iter().partition(|record| record.new_harm() == Some(Harm::InvalidCall));
    if invalid.is_empty() && valid.is_empty() && diagnosed.is_empty() {
        return Vec::new();
    }
    let passed = device.records.iter().filter(|record| record.is_clean_pass());
    let passes = counts(passed.flat_map(|record| record.uses.split_whitespace()));
    let mut causes = grouped(valid, &passes);
    causes.extend(grouped(invalid, &passes));
    causes.extend(Blame::ALL.into_iter().filter_map(|blame| blamed(&diagnosed, blame)));
    for cause in &mut causes {
        let size = |record: &Record| (record.uses.split_whitespace().count(), record.checks);
        cause
            .records
            .sort_by_cached_key(|record| (Harm::rank(record.new_harm()), record.flaky, size(record)));
    }
    causes.sort_by_cached_key(|cause| (Harm::rank(cause.harm()), Reverse(cause.records.len())));
    causes
}

/// A diagnosis leaves nothing to guess.
fn blamed<'a>(diagnosed: &[&'a Record], blame: Blame) -> Option<Cause<'a>> {
    let records = Vec::from_iter(diagnosed.iter().copied().filter(|record| record.blame == Some(blame)));
    let name = match blame {
        Blame::Driver => "the driver",
        Blame::Kernel => "the kernel or its test",
        Blame::Undecided | Blame::None => "undecided",
    };
    (!records.is_empty()).then(|| Cause { name: name.into(), records })
}

/// Takes the word with the most for it, and with it the failures that it explains, until none is left.
fn grouped<'a>(failed: Vec<&'a Record>, passes: &HashMap<&str, f64>) -> Vec<Cause<'a>> {
    let mut left: Vec<_> = failed.into_iter().map(Evidence::of).collect();
    let (all, fails) =
        (left.len() as f64, counts(left.iter().flat_map(|evidence| evidence.weights.keys().copied())));
    let failing_part = |word: &str| fails[word] / (fails[word] + passes.get(word).unwrap_or(&0.0));
    let mut scores = BTreeMap::<&str, f64>::new();
    for (word, weight) in left.iter_mut().flat_map(|evidence| &mut evidence.weights) {
        let trust = match () {
            () if *weight != 0.0 => 1.0,
            () if CHORES.iter().any(|start| word.starts_with(start)) => 0.0,
            () if word.starts_with("clEnqueue") && fails[word] < 2.0 => LONE_USE,
            () => 1.0,
        };
        *weight += trust * ALWAYS_FAILS * failing_part(word);
        *scores.entry(word).or_default() += *weight;
    }
    let mut causes = Vec::new();
    while let Some((&word, _)) = scores
        .iter()
        .filter(|(_, score)| **score >= LEAST_WEIGHT)
        .max_by(|one, other| one.1.total_cmp(other.1))
    {
        let mut members: Vec<_> = left.extract_if(.., |evidence| evidence.points_at(word)).collect();
        let stands_out = failing_part(word) >= PART_OF_USERS;
        if stands_out && fails[word] >= NEARLY_ALL * all {
            members.extend(left.extract_if(.., |evidence| evidence.weights.contains_key(word)));
        } else if stands_out || members.len() as f64 >= PART_OF_FAILURES * all {
            members.extend(left.extract_if(.., |evidence| evidence.allows(word)));
        }
        for (own, weight) in members.iter().flat_map(|member| &member.weights) {
            scores.entry(own).and_modify(|score| *score -= weight);
        }
        scores.remove(word);
        let records: Vec<_> = members.into_iter().map(|member| member.record).collect();
        causes.extend((!records.is_empty()).then(|| Cause { name: word.to_owned(), records }));
    }
    // The tests of a group are the next best thing to go by.
    left.sort_by_key(|evidence| evidence.record.group());
    for tests in left.chunk_by(|one, next| one.record.group() == next.record.group()) {
        let records = tests.iter().map(|evidence| evidence.record).collect();
        causes.push(Cause { name: format!("something in {}", tests[0].record.group()), records });
    }
    causes
}

fn counts<'a>(words: impl Iterator<Item = &'a str>) -> HashMap<&'a str, f64> {
    let mut counts = HashMap::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1.0);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::record::Status;
    use crate::results::tests::{device, passed};
    use crate::{Failure, Kind};

    fn failing(id: &str, uses: &str, kind: Kind, input: &str, suspect: Option<&str>) -> Record {
        let suspects = Vec::from_iter(suspect.map(str::to_owned));
        let failures = vec![Failure { suspects, ..Failure::new(kind, 1, 2).input(input) }];
        Record { failures, uses: uses.into(), status: Status::Fail, ..passed(id) }
    }

    fn grouped(failed: impl IntoIterator<Item = Record>) -> Vec<String> {
        let pass = |at| {
            let uses = format!(
                "clRead{}{}",
                if at < 10 { " clFill" } else { "" },
                if at < 30 { " clSub" } else { "" }
            );
            Record { uses, ..passed(&format!("s::pass::{at}")) }
        };
        let device = device("0-acme", (0..50).map(pass).chain(failed));
        let line =
            |cause: &Cause<'_>| format!("{} {} {}", cause.name, cause.records.len(), cause.records[0].id);
        causes(&device).iter().map(line).collect()
    }

    #[test]
    fn failures_that_never_mention_a_call_join_those_that_do() {
        let named = (0..3).map(|at| {
            failing(&format!("s::a::{at}"), "clFill clRead clSub", Kind::WrongData, "clFill", None)
        });
        let silent = failing("s::b::small", "clFill clRead", Kind::WrongData, "clRead", None);
        assert_eq!(grouped(named.chain([silent])), ["clFill 4 s::b::small"]);
    }

    #[test]
    fn unrelated_failures_stay_apart_and_the_gravest_comes_first() {
        let all = [
            failing("s::a::0", "clFill clRead", Kind::WrongError, "", Some("clFill")),
            failing("s::a::1", "clFill clRead", Kind::WrongError, "", Some("clFill")),
            failing("s::b::0", "clFill clRead clSub", Kind::Refused, "", Some("clSub")),
            failing("s::c::0", "clFill clRead rotate", Kind::WrongData, "", None),
            failing("s::d::0", "clRead", Kind::Harness, "", None),
        ];
        assert_eq!(
            grouped(all),
            ["rotate 1 s::c::0", "clSub 1 s::b::0", "clFill 2 s::a::0", "something in s::d 1 s::d::0"]
        );
    }
}
