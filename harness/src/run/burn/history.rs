//! All the turns of one step on one device, as one attempt with measurements over time.

use crate::results::record::{Record, Status};
use crate::run::attempt::Attempt;
use crate::suite::median_and_spread;
use crate::text::figure;
use crate::{Metric, Target, byte_size};
use comfy_table::{Table, presets};

/// The name and the unit of the measurement by which a step of `clproof burn` counts wrong values. Internal to clproof's own crates.
#[doc(hidden)]
pub const BURN_ERRORS: &str = "errors";

/// The failures that are kept. The count of errors goes on.
const MAX_FAILURES: usize = 100;
/// A longer series is thinned to so many points.
const MAX_POINTS: usize = 400;
/// The turns from which a slow-down can be told from noise.
const MIN_TURNS: usize = 6;

#[derive(Default)]
pub(super) struct History {
    whole: Attempt,
    /// The seconds since the start at which each turn ended, and the errors up to then.
    errors: Vec<(f64, f64)>,
    pub cut_short: Option<String>,
}

impl History {
    /// It stays so if its device gets no thread.
    pub fn unstarted() -> Self {
        Self { cut_short: Some("the host had no thread for this device".into()), ..Self::default() }
    }

    pub fn has_failed(&self) -> bool {
        !self.whole.failures.is_empty()
    }

    /// Gives what is news: the turn's first failure if that is the first of all, and its new warnings.
    pub fn add(&mut self, seconds: f64, mut turn: Attempt) -> Vec<(Status, String)> {
        let counted: f64 =
            turn.metrics.extract_if(.., |metric| metric.name == BURN_ERRORS).map(|metric| metric.value).sum();
        let before = self.errors.last().map_or(0.0, |&(_, count)| count);
        self.errors.push((seconds, before + counted.max(turn.failures.len() as f64)));
        let (had_failed, whole) = (self.has_failed(), &mut self.whole);
        for failure in turn.failures {
            let is_kept = whole.failures.len() < MAX_FAILURES
                || whole.failures.iter().all(|other| other.kind != failure.kind);
            whole.failures.extend(is_kept.then(|| failure.input(format_args!("by {seconds:.0} s"))));
            whole.output.clone_from(&turn.output);
        }
        for metric in turn.metrics {
            let at = whole.metrics.iter().position(|own| own.name == metric.name).unwrap_or_else(|| {
                whole.metrics.push(Metric { samples: Vec::new(), ..metric.clone() });
                whole.metrics.len() - 1
            });
            whole.metrics[at].samples.push(metric.value);
            whole.metrics[at].times.push(seconds);
        }
        turn.warnings.retain(|text| !whole.warnings.contains(text));
        whole.warnings.extend(turn.warnings.iter().cloned());
        (whole.seconds, whole.checks, whole.skip) =
            (whole.seconds + turn.seconds, whole.checks + turn.checks, turn.skip);
        let first =
            whole.failures.first().filter(|_| !had_failed).map(|failure| (Status::Fail, failure.to_string()));
        first.into_iter().chain(turn.warnings.into_iter().map(|text| (Status::Warn, text))).collect()
    }

    /// A speed that falls by more than the ratio `tolerance` gets a warning.
    pub fn into_attempt(self, tolerance: f64) -> Attempt {
        let Self { mut whole, errors, .. } = self;
        for metric in &mut whole.metrics {
            whole.warnings.extend(slow_down(metric, tolerance));
            let (median, spread) = median_and_spread(&metric.samples);
            (metric.value, metric.spread) = (median, (metric.samples.len() > 1).then_some(spread));
            // Counts add up.
            if metric.unit.ends_with(BURN_ERRORS) {
                (1..metric.samples.len()).for_each(|at| metric.samples[at] += metric.samples[at - 1]);
                (metric.value, metric.spread) = (metric.samples.last().copied().unwrap_or_default(), None);
            }
        }
        if let Some(&(_, total)) = errors.last() {
            let first_at = |count: f64| {
                errors.iter().find(|&&(_, own)| own >= count).map_or(0.0, |&(seconds, _)| seconds)
            };
            if total > 0.0 {
                let text = format!(
                    "errors in all: {total}, the first by {:.0} s and the last by {:.0} s",
                    first_at(1.0),
                    first_at(total)
                );
                whole.warnings.insert(0, text);
            }
            let (times, samples) = errors.into_iter().unzip();
            whole.metrics.push(Metric { times, samples, ..Metric::new(BURN_ERRORS, BURN_ERRORS, total) });
        }
        for Metric { times, samples, .. } in &mut whole.metrics {
            let step = times.len().div_ceil(MAX_POINTS);
            for series in [times, samples] {
                *series =
                    series.chunks(step).map(|some| some.iter().sum::<f64>() / some.len() as f64).collect();
            }
        }
        whole
    }
}

/// Compares the last third of a speed's samples with the first third, and with the first two, since a card may throttle early.
fn slow_down(Metric { samples, unit, better, .. }: &Metric, tolerance: f64) -> Option<String> {
    let third = Some(samples.len() / 3).filter(|_| better.is_some() && samples.len() >= MIN_TURNS)?;
    let [first, last] =
        [&samples[..third], &samples[samples.len() - third..]].map(|some| median_and_spread(some).0);
    let first = first.max(samples[0].min(samples[1]));
    (last * tolerance < first)
        .then(|| format!("it slowed down from {} to {} {unit}", figure(first), figure(last)))
}

pub(super) fn speed_of(record: &Record) -> Option<&Metric> {
    record.metrics.iter().find(|metric| metric.better.is_some())
}

/// A row for each step that ran on each device.
pub(super) fn table(records: &[(usize, Record)], targets: &[Target]) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(["device", "step", "seconds", "errors", "medians"]);
    for (target, record) in records.iter().filter(|(_, record)| !record.metrics.is_empty()) {
        let (errors, others): (Vec<_>, Vec<_>) =
            record.metrics.iter().partition(|metric| metric.name == BURN_ERRORS);
        let words = |metric: &&Metric| match metric.limit {
            Some(limit) => {
                format!("{} of {} {}", byte_size(metric.value as u64), byte_size(limit as u64), metric.name)
            }
            None => format!("{} {}", figure(metric.value), metric.unit),
        };
        table.add_row([
            format!("[{}]", targets[*target].index()),
            record.id.clone(),
            format!("{:.0}", record.seconds),
            errors.first().map_or(0.0, |errors| errors.value).to_string(),
            Vec::from_iter(others.iter().map(words)).join(", "),
        ]);
    }
    if table.is_empty() { String::new() } else { format!("\n{}\n\n", table.trim_fmt()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Better, Failure, Kind};

    fn of_speeds(speeds: impl Iterator<Item = f64>) -> Attempt {
        let mut history = History::default();
        for (at, speed) in speeds.enumerate() {
            let metrics = vec![Metric::speed("speed", "GB/s", Better::Higher, vec![speed])];
            history.add(at as f64, Attempt { checks: 1, metrics, ..Attempt::default() });
        }
        history.into_attempt(1.1)
    }

    #[test]
    fn a_lasting_slow_down_warns_and_one_slow_turn_does_not() {
        assert_eq!(
            of_speeds((0..30).map(|at| if at < 2 { 100.0 } else { 80.0 })).warnings,
            ["it slowed down from 100 to 80.0 GB/s"]
        );
        assert!(of_speeds((0..9).map(|at| if at == 8 { 10.0 } else { 100.0 })).warnings.is_empty());
    }

    #[test]
    fn a_long_series_is_thinned() {
        let Metric { times, samples, value, .. } = &of_speeds((0..10_000).map(|_| 5.0)).metrics[0];
        assert_eq!((times.len(), samples.len(), *value), (MAX_POINTS, MAX_POINTS, 5.0));
    }

    #[test]
    fn errors_are_counted_and_placed_in_time() {
        let mut history = History::default();
        let wrong = |count| Attempt {
            failures: vec![Failure::new(Kind::WrongData, 0, 1)],
            metrics: vec![Metric::new(BURN_ERRORS, BURN_ERRORS, count)],
            ..Attempt::default()
        };
        assert_eq!(history.add(1.0, Attempt::default()), []);
        assert_eq!(history.add(20.0, wrong(3.0)), [(Status::Fail, "by 20 s: expected 0, got 1".into())]);
        assert_eq!([history.add(40.0, wrong(4.0)), history.add(60.0, Attempt::default())], [[], []]);
        assert_eq!(
            history.into_attempt(1.1).warnings,
            ["errors in all: 7, the first by 20 s and the last by 40 s"]
        );
    }
}
