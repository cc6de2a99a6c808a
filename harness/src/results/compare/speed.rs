//! Whether a speed has changed by more than noise.

use crate::suite::median_and_spread;
use crate::text::figure;
use crate::{Better, DeviceFacts, Metric};
use std::fmt;

/// Even a steady speed has a bad night: a pinned transfer was seen to lose 13%.
const TOLERANCE: f64 = 0.15;
/// A processor's time is also shared with all else on the machine.
const TOLERANCE_OF_CPUS: f64 = 0.50;
/// Runs differ by far more than one run's samples show, since memory lands elsewhere and the host's load
/// changes: on an H200, by up to 17 of the samples' spreads, and up to 30 where there were only three samples.
const SPREADS: f64 = 25.0;
const FEW_SAMPLES: usize = 5;
/// No spread excuses more than this factor.
const MAX_GUESSED: f64 = 4.0;
/// This many other runs show how runs differ, so that it need not be guessed from the samples.
const ENOUGH_RUNS: usize = 7;
/// Where the spread need not stand in for the difference between runs.
const SPREADS_OF_SAMPLES: f64 = 4.0;
const SPREADS_IF_STEADY: f64 = 3.0;
/// How many of the usual steps from one run to the next a change must exceed.
const STEPS: f64 = 5.0;

pub(crate) fn default_tolerance(facts: &DeviceFacts) -> f64 {
    if facts.kind == "cpu" { TOLERANCE_OF_CPUS } else { TOLERANCE }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Slower,
    Faster,
}

/// A speed, held against the same measurement in other runs.
pub(super) struct Shift<'a> {
    metric: &'a Metric,
    /// The nearest of the others.
    from: f64,
    direction: Direction,
    /// The ratio of the two times, and the largest that noise explains.
    factor: f64,
    pub noise: f64,
    /// For a copy by the host, the ratio of the two shares of a plain copy's speed. The noise is then that ratio's.
    factor_of_share: Option<f64>,
    /// Whether it lies beyond every one of them by more than the noise, and each of its samples by half that.
    /// Where there is a share, that is asked of the share, and the speed must also have passed the tolerance.
    pub is_real: bool,
}

impl fmt::Display for Shift<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metric { name, unit, value, .. } = self.metric;
        let word = if self.direction == Direction::Slower { "slower" } else { "faster" };
        let (value, from, factor, noise) = (figure(*value), figure(self.from), self.factor, self.noise);
        write!(f, "{name}: {value} {unit} against {from}, {factor:.2} times {word}")?;
        if let Some(factor) = self.factor_of_share {
            write!(f, ", or {factor:.2} times beside a plain copy")?;
        }
        write!(f, " (noise {noise:.2})")
    }
}

/// What the host's own memory or core explains, where it has moved in the same direction. A busy host costs a transfer
/// its share of the cache too, so transfers were seen to lose up to twice as much as the plain copy beside them.
fn share_of_host(metric: &Metric, nearest: &Metric, direction: Direction) -> f64 {
    let rates = nearest.host_copy.zip(metric.host_copy).or(nearest.core_rate.zip(metric.core_rate));
    let slower = rates.map_or(1.0, |(then, now)| then / now);
    if direction == Direction::Slower { slower } else { slower.recip() }.max(1.0).powi(2)
}

/// The largest factor between `metric` and `nearest` that is no more than noise.
fn noise(metric: &Metric, nearest: &Metric, others: &[&Metric], direction: Direction, tolerance: f64) -> f64 {
    let spread = |own: &Metric| own.spread.unwrap_or(0.0) / own.value;
    let guessed = |spreads: f64| (spreads * spread(metric).hypot(spread(nearest))).exp().max(1.0 + tolerance);
    let sharp = |spreads| guessed(spreads) * share_of_host(metric, nearest, direction);
    let within = match () {
        () if others.len() >= ENOUGH_RUNS => sharp(SPREADS_OF_SAMPLES),
        () if metric.samples.len().min(nearest.samples.len()) < FEW_SAMPLES => guessed(2.0 * SPREADS),
        () if metric.steady && nearest.steady => sharp(SPREADS_IF_STEADY),
        // It follows the place of the driver's threads among the host's cores.
        () if !metric.steady && metric.host_copy.is_some() && tolerance >= TOLERANCE => {
            guessed(SPREADS).max(1.0 + TOLERANCE_OF_CPUS)
        }
        () => guessed(SPREADS),
    };
    let within = within.min(MAX_GUESSED.max(1.0 + tolerance));
    // The median step ignores the one night on which a speed changed for good.
    let steps: Vec<f64> = others.windows(2).map(|pair| (pair[0].value / pair[1].value).ln().abs()).collect();
    let between = if steps.is_empty() { 1.0 } else { (STEPS * median_and_spread(&steps).0).exp() };
    within.max(between)
}

/// A steady copy by the host as a share of the plain copy before each sample, which takes the host's load out of it.
fn share_of_plain_copy(metric: &Metric) -> Option<Metric> {
    let is_paired = !metric.samples.is_empty() && metric.samples.len() == metric.plain_copies.len();
    let shares = metric.samples.iter().zip(&metric.plain_copies).map(|(sample, plain)| sample / plain);
    (metric.steady && is_paired).then(|| Metric::speed("", "", Better::Higher, shares.collect()).steady())
}

/// `others` are in the order of their runs. `None` if there is nothing to hold it against.
pub(super) fn shift<'a, 'b>(
    metric: &'a Metric,
    others: impl IntoIterator<Item = &'b Metric>,
    direction: Direction,
    tolerance: f64,
) -> Option<Shift<'a>> {
    let others = Vec::from_iter(others);
    let own = shift_of_value(metric, others.iter().copied(), direction, tolerance)?;
    let of_share = || {
        let others = others.into_iter().map(share_of_plain_copy).collect::<Option<Vec<_>>>()?;
        let Shift { factor, noise, is_real, .. } =
            shift_of_value(&share_of_plain_copy(metric)?, &others, direction, tolerance)?;
        // A copy across a link loses its share when only the host has become faster.
        let is_real = is_real && own.factor > 1.0 + tolerance;
        Some(Shift { noise, is_real, factor_of_share: Some(factor), ..own })
    };
    Some(of_share().unwrap_or(own))
}

fn shift_of_value<'a, 'b>(
    metric: &'a Metric,
    others: impl IntoIterator<Item = &'b Metric>,
    direction: Direction,
    tolerance: f64,
) -> Option<Shift<'a>> {
    let is_usable = |own: &Metric| own.value > 0.0 && own.unit == metric.unit && own.better == metric.better;
    let is_time = metric.better.filter(|_| is_usable(metric))? == Better::Lower;
    // Along this scale a shift is a rise.
    let scaled = |value: f64| if is_time == (direction == Direction::Slower) { value } else { value.recip() };
    let others: Vec<&Metric> = others.into_iter().filter(|other| is_usable(other)).collect();
    let nearest = others.iter().max_by(|a, b| scaled(a.value).total_cmp(&scaled(b.value)))?;
    let noise = noise(metric, nearest, &others, direction, tolerance);
    let factor = |value: f64| scaled(value) / scaled(nearest.value);
    let is_real =
        factor(metric.value) > noise && metric.samples.iter().all(|&sample| factor(sample) > noise.sqrt());
    let (from, factor) = (nearest.value, factor(metric.value));
    Some(Shift { metric, from, direction, factor, noise, factor_of_share: None, is_real })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slower(better: Better, earlier: &[&[f64]], now: &[f64]) -> bool {
        let speed = |samples: &[f64]| Metric::speed("copy", "unit", better, samples.to_vec());
        let earlier: Vec<_> = earlier.iter().map(|samples| speed(samples)).collect();
        shift(&speed(now), &earlier, Direction::Slower, 0.1).unwrap().is_real
    }

    #[test]
    fn a_slow_down_must_clear_the_tolerance_in_the_right_direction() {
        assert!(
            slower(Better::Higher, &[&[100.0]], &[90.0]) && !slower(Better::Higher, &[&[100.0]], &[92.0])
        );
        assert!(
            slower(Better::Lower, &[&[100.0]], &[111.0]) && !slower(Better::Lower, &[&[100.0]], &[109.0])
        );
        assert!(
            !slower(Better::Higher, &[&[100.0]], &[200.0]) && !slower(Better::Lower, &[&[100.0]], &[50.0])
        );
    }

    #[test]
    fn noise_within_either_run_or_between_runs_is_no_slow_down() {
        let slow = |earlier: &[&[f64]], now: &[f64]| slower(Better::Lower, earlier, now);
        assert!(slow(&[&[100.0], &[101.0], &[99.0]], &[130.9, 131.0, 131.1]));
        assert!(!slow(&[&[96.0, 100.0, 104.0]], &[131.0]));
        assert!(!slow(&[&[100.0]], &[101.0, 131.0, 131.0, 131.0, 131.0]));
        assert!(!slow(&[&[100.0], &[125.0], &[100.0], &[100.0], &[100.0]], &[131.0]));
        assert!(!slow(&[&[80.0], &[110.0], &[95.0]], &[131.0]));
    }

    #[test]
    fn neither_wide_samples_nor_an_earlier_change_hide_a_slow_down_for_ever() {
        let wide: &[f64] = &[96.0, 100.0, 104.0];
        assert!(
            slower(Better::Lower, &[wide], &[401.0]) && slower(Better::Lower, &[wide; ENOUGH_RUNS], &[131.0])
        );
        assert!(slower(Better::Lower, &[&[50.0], &[50.0], &[100.0], &[100.0]], &[131.0]));
    }

    #[test]
    fn a_steady_speed_is_judged_more_sharply_but_not_blamed_for_the_host() {
        let plain = |rate: f64| {
            Metric::speed(
                "copy",
                "GB/s",
                Better::Higher,
                [0.97, 0.98, 1.0, 1.02, 1.03].map(|own| own * rate).into(),
            )
        };
        let steady = |rate, host_copy| plain(rate).steady().beside(Some(host_copy));
        let is_real =
            |now: Metric, then: Metric, direction| shift(&now, [&then], direction, 0.15).unwrap().is_real;
        let is_slower = |now, then| is_real(now, then, Direction::Slower);
        assert!(is_slower(steady(8.0, 5.0), steady(10.0, 5.0)) && !is_slower(steady(8.0, 5.0), plain(10.0)));
        assert!(
            !is_slower(steady(6.0, 4.0), steady(10.0, 5.0)) && is_slower(steady(5.0, 4.0), steady(10.0, 5.0))
        );
        assert!(
            !is_slower(steady(10.0, 10.0), steady(10.0, 5.0))
                && is_slower(steady(2.0, 1.0), steady(10.0, 5.0))
        );
        assert!(!is_real(steady(10.0, 5.0), steady(8.0, 4.0), Direction::Faster));
        let loose = |rate| Metric::speed("copy", "GB/s", Better::Higher, vec![rate; 7]).beside(Some(5.0));
        assert!(!is_slower(loose(7.0), loose(10.0)) && is_slower(loose(6.0), loose(10.0)));
    }

    #[test]
    fn a_call_is_not_blamed_for_a_slower_core() {
        let call =
            |time: f64, core: f64| Metric::speed("launch", "us", Better::Lower, vec![time; 7]).on_core(core);
        let is_slower =
            |now: Metric, then: Metric| shift(&now, [&then], Direction::Slower, 0.15).unwrap().is_real;
        assert!(!is_slower(call(13.0, 50.0).steady(), call(10.0, 60.0).steady()));
        assert!(is_slower(call(13.0, 60.0).steady(), call(10.0, 60.0).steady()));
        assert!(is_slower(call(13.0, 60.0), call(10.0, 60.0)));
    }

    #[test]
    fn a_copy_by_the_host_is_judged_by_its_share_of_a_plain_one() {
        let copy = |rate: f64, plain: f64| {
            let under_load = |rate: f64| Vec::from([0.8, 0.9, 1.0, 1.1, 1.2].map(|load| load * rate));
            Metric::speed("copy", "GB/s", Better::Higher, under_load(rate)).after_copies(under_load(plain))
        };
        let then = copy(6.0, 6.0).steady();
        let said = |now: Metric| {
            let shift = shift(&now, [&then], Direction::Slower, 0.15).unwrap();
            shift.is_real.then(|| shift.to_string())
        };
        let line = said(copy(4.0, 5.0).steady()).unwrap();
        assert!(
            line.ends_with("1.50 times slower, or 1.25 times beside a plain copy (noise 1.15)"),
            "{line}"
        );
        for (rate, plain) in [(4.0, 4.0), (6.0, 9.0), (5.5, 6.0), (5.5, 6.6)] {
            assert_eq!(said(copy(rate, plain).steady()), None, "{rate} beside {plain}");
        }
        assert_eq!(said(copy(4.0, 5.0)), None);
    }

    #[test]
    fn only_speeds_of_one_unit_are_compared() {
        let (error, speed) = (
            |value| Metric::new("m", "ULP", value),
            |unit| Metric::speed("m", unit, Better::Lower, vec![1.0]),
        );
        assert!(shift(&error(4.0), [&error(1.0)], Direction::Slower, 0.1).is_none());
        assert!(
            shift(
                &Metric { value: 1000.0, samples: vec![], ..speed("ns") },
                [&speed("us")],
                Direction::Slower,
                0.1
            )
            .is_none()
        );
    }
}
