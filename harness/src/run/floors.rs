//! Floors: limits that the user sets on measurements.

use super::attempt::Attempt;
use crate::results::expectations::{Subject, TestPattern, holds, is_device};
use crate::text::figure;
use crate::text::tree::{self, Syntax};
use crate::text::typed_file::ungrouped;
use crate::text::units;
use crate::{Better, Error, Failure, Kind, Metric, Suite};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use wildmatch::WildMatch;

/// A floor is missed only if this many runs of the test all miss it: one noisy run must not drain a healthy node.
const MEASUREMENTS: usize = 3;

/// A floor as it is typed.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Typed {
    test: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    driver: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Typed")]
pub(super) struct Floor {
    typed: Typed,
    test: TestPattern,
    better: Better,
    bound: f64,
    unit: String,
}

impl TryFrom<Typed> for Floor {
    type Error = String;

    fn try_from(typed: Typed) -> Result<Self, String> {
        let (better, quantity) = match (&typed.at_least, &typed.at_most) {
            (Some(quantity), None) => (Better::Higher, ungrouped(quantity.trim())),
            (None, Some(quantity)) => (Better::Lower, ungrouped(quantity.trim())),
            _ => return Err("a floor needs either `at_least` or `at_most`".into()),
        };
        let number_at =
            |length| Some((quantity.get(..length)?.parse::<f64>().ok()?, quantity[length..].trim()));
        let (bound, unit) = (1..=quantity.len().min(32))
            .rev()
            .find_map(number_at)
            .filter(|(bound, unit)| {
                bound.is_finite() && unit.starts_with(|c: char| c.is_alphabetic() || c == '%')
            })
            .ok_or_else(|| format!("{quantity:?} is not a number and a unit, such as `45 GB/s`"))?;
        Ok(Self { test: TestPattern::glob(&typed.test), better, bound, unit: unit.to_owned(), typed })
    }
}

impl FromStr for Floor {
    type Err = String;

    fn from_str(yaml: &str) -> Result<Self, String> {
        Ok(tree::parse(yaml, Syntax::Settings)?.ok_or("the floor is empty")?.deserialize()?)
    }
}

/// The form that `--floor` takes.
impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.typed).map_err(|_| fmt::Error)?)
    }
}

impl Floor {
    /// A mistyped floor would be met for ever.
    pub fn check(&self, suites: &[Suite]) -> Result<(), Error> {
        if suites.iter().flat_map(|suite| &suite.tests).any(|test| self.test.matches(&test.id, "")) {
            Ok(())
        } else {
            Err(Error::Usage(format!("the floor for {:?} names no test", self.test.text)))
        }
    }

    pub fn applies(&self, subject: Subject<'_>) -> bool {
        self.test.matches(subject.id, subject.device)
            && self.typed.driver.as_ref().is_none_or(|part| holds(&subject.facts.platform, part))
            && self.typed.device.as_ref().is_none_or(|text| is_device(subject.facts, text))
    }

    /// The places of the measurements that it names: those in its unit, or else those in another of the same quantity.
    fn covered(&self, metrics: &[Metric]) -> Vec<usize> {
        let name = WildMatch::new_case_insensitive(self.typed.metric.as_deref().unwrap_or("*"));
        let named = || (0..metrics.len()).filter(|&at| name.matches(&metrics[at].name));
        let alike = Vec::from_iter(named().filter(|&at| metrics[at].unit.eq_ignore_ascii_case(&self.unit)));
        if alike.is_empty() {
            named().filter(|&at| self.value_of(&metrics[at]).is_some()).collect()
        } else {
            alike
        }
    }

    /// In the floor's unit.
    fn value_of(&self, metric: &Metric) -> Option<f64> {
        units::convert(metric.value, &metric.unit, &self.unit)
    }

    /// Its own unit, as the test spells it.
    fn unit_for<'a>(&'a self, metric: &'a Metric) -> &'a str {
        if metric.unit.eq_ignore_ascii_case(&self.unit) { &metric.unit } else { &self.unit }
    }

    fn shown(&self, metric: &Metric) -> String {
        figure(self.value_of(metric).unwrap_or(f64::NAN))
    }

    fn is_met_by(&self, metric: &Metric) -> bool {
        let is_met =
            |value| if self.better == Better::Higher { value >= self.bound } else { value <= self.bound };
        self.value_of(metric).is_some_and(is_met)
    }

    fn failure(&self, input: &str, actual: impl fmt::Display) -> Failure {
        let side = if self.better == Better::Higher { "at least" } else { "at most" };
        Failure::new(Kind::Floor, format!("{side} {} {}", self.bound, self.unit), actual)
            .input(input)
            .rule("a floor that this run was given")
    }
}

/// A measurement that has missed its floor in every run so far.
struct Miss<'a> {
    floor: &'a Floor,
    /// Its place among the attempt's metrics.
    at: usize,
    values: Vec<String>,
}

/// Adds a failure for each floor that `attempt` misses, and that the runs made by `again` miss too.
pub(super) fn hold_to(
    floors: &[&Floor],
    attempt: &mut Attempt,
    mut again: impl FnMut() -> Result<Attempt, String>,
) -> Result<(), String> {
    let ran_well = attempt.failures.is_empty() && attempt.skip.is_none() && attempt.checks > 0;
    let mut misses = Vec::new();
    for &floor in floors {
        let covered = floor.covered(&attempt.metrics).into_iter().map(|at| (at, &attempt.metrics[at]));
        let missed = covered.clone().filter(|(_, metric)| !floor.is_met_by(metric));
        misses.extend(missed.map(|(at, metric)| Miss { floor, at, values: vec![floor.shown(metric)] }));
        if ran_well && covered.count() == 0 {
            let made: Vec<_> =
                attempt.metrics.iter().map(|metric| format!("{} ({})", metric.name, metric.unit)).collect();
            let actual = format!("no such measurement; the test has: {}", made.join("; "));
            attempt.failures.push(floor.failure(floor.typed.metric.as_deref().unwrap_or_default(), actual));
        }
    }
    for _ in 1..MEASUREMENTS {
        if misses.is_empty() {
            break;
        }
        let next = again()?;
        misses.retain_mut(|miss| {
            let first = &mut attempt.metrics[miss.at];
            let Some(metric) = next.metrics.iter().find(|metric| metric.name == first.name) else {
                return true;
            };
            if !miss.floor.is_met_by(metric) {
                miss.values.push(miss.floor.shown(metric));
                return true;
            }
            let (name, values, unit) = (&metric.name, miss.values.join(" and "), miss.floor.unit_for(metric));
            attempt
                .warnings
                .push(format!("{name} missed its floor at {values} {unit}, and met it when measured again"));
            *first = metric.clone();
            false
        });
        attempt.add_failures(next.failures);
    }
    for Miss { floor, at, values } in misses {
        let (name, unit) = (&attempt.metrics[at].name, floor.unit_for(&attempt.metrics[at]));
        attempt
            .failures
            .push(floor.failure(name, format!("{} {unit} in runs one after another", values.join(", "))));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first run's attempt after judging, and how many runs were made.
    fn judged(floor: &str, runs: &[&[f64]]) -> (Attempt, usize) {
        let mut made = 0;
        let mut run = || {
            made += 1;
            let speed = Metric::speed("Pinned upload", "GB/s", Better::Higher, runs[made - 1].to_vec());
            Ok(Attempt { checks: 1, metrics: vec![speed], ..Attempt::default() })
        };
        let mut attempt = run().unwrap();
        hold_to(&[&format!("{{ test: s::*, {floor} }}").parse().unwrap()], &mut attempt, run).unwrap();
        (attempt, made)
    }

    #[test]
    fn neither_a_slow_sample_nor_a_slow_run_misses_a_floor() {
        let (attempt, runs) = judged("at_least: 45 GB/s", &[&[50.0, 2.0, 46.0]]);
        assert_eq!((attempt.failures.len(), attempt.warnings.len(), runs), (0, 0, 1));
        let (attempt, runs) = judged("At-Least: 45gb/s, metric: pinned *", &[&[9.0], &[30.0], &[45.0]]);
        assert_eq!((attempt.failures.len(), attempt.metrics[0].value, runs), (0, 45.0, 3));
        assert!(attempt.warnings[0].contains("9.00 and 30.0 GB/s"));
    }

    #[test]
    fn three_slow_runs_miss_it_though_a_sample_is_fast() {
        let (attempt, _) = judged("at_least: 45 GB/s", &[&[40.0, 99.0, 41.0], &[42.0], &[44.9]]);
        let expected =
            "Pinned upload: expected at least 45 GB/s, got 41.0, 42.0, 44.9 GB/s in runs one after another";
        assert_eq!(attempt.failures[0].to_string(), expected);
        assert_eq!(judged("at_most: 1e1 GB/s", &[&[11.0][..]; 3]).0.failures.len(), 1);
    }

    #[test]
    fn a_floor_may_be_in_another_unit_of_the_same_quantity() {
        assert!(judged("at_least: 49_000 MB/s", &[&[50.0]]).0.failures.is_empty());
        let missed = &judged("at_least: 47 GiB/s", &[&[50.0][..]; 3]).0.failures[0];
        assert!(missed.actual.starts_with("46.6, 46.6, 46.6 GiB/s"), "{missed}");
    }

    #[test]
    fn a_floor_under_no_measurement_is_missed() {
        for floor in ["at_least: 1 GB/s, metric: download", "at_least: 1 us"] {
            assert!(judged(floor, &[&[50.0]]).0.failures[0].actual.contains("Pinned upload (GB/s)"));
        }
    }

    #[test]
    fn a_floor_is_written_as_it_is_read_and_needs_one_bound_with_a_unit() {
        let floor: Floor = "{ test: 'a::*', at_most: 7 us, device: H100 }".parse().unwrap();
        assert_eq!(floor.to_string().parse::<Floor>().unwrap().to_string(), floor.to_string());
        for bad in
            ["", "at_least: 45", "at_least: '4,5 GB/s'", "at_least: NaN us", "at_least: 1 us, at_most: 2 us"]
        {
            assert!(format!("{{ test: a, {bad} }}").parse::<Floor>().is_err(), "{bad}");
        }
    }
}
