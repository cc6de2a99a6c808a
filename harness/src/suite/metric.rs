//! A measurement on a test's record.

use crate::Timing;
use serde::{Deserialize, Serialize};

/// Which way a speed improves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Better {
    /// A rate.
    Higher,
    /// A time.
    Lower,
}

/// A measurement. Its name is unique within its test, and the same on every device and in every run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metric {
    /// What was measured.
    pub name: String,
    /// Such as `GB/s`, `GFLOPS`, `us` or `ULP`.
    pub unit: String,
    /// The median, where there are samples.
    pub value: f64,
    /// Half the distance between the samples' quartiles, in the value's unit.
    pub spread: Option<f64>,
    /// Set on speeds only, so that errors and sizes are never taken for slow-downs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
    /// The samples, in the value's unit and the order taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<f64>,
    /// Where it is followed over time: the seconds since the run's start at which each sample was taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) times: Vec<f64>,
    /// The curve that it is a point of, and the size there in bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<(String, u64)>,
    /// The most that the hardware can give, or that the specification allows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<f64>,
    /// The input at which a worst value was met.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// Whether it was taken so that runs differ by little more than its samples do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) steady: bool,
    /// Where it rests on the host's memory: the GB/s of a plain copy there, timed between its samples.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) host_copy: Option<f64>,
    /// Where it is the time of a short call: the GB/s of the fastest copies within the core's cache between its tries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) core_rate: Option<f64>,
    /// Where it is itself the rate of a copy by the host: that of a copy in ordinary memory, before each sample.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) plain_copies: Vec<f64>,
}

impl Metric {
    /// A single value that is no speed.
    pub fn new(name: impl Into<String>, unit: &str, value: f64) -> Self {
        Self {
            name: name.into(),
            unit: unit.to_owned(),
            value,
            spread: None,
            better: None,
            samples: Vec::new(),
            times: Vec::new(),
            point: None,
            limit: None,
            input: None,
            steady: false,
            host_copy: None,
            core_rate: None,
            plain_copies: Vec::new(),
        }
    }

    /// A speed, from its samples. With none, the value is NaN.
    pub fn speed(name: impl Into<String>, unit: &str, better: Better, samples: Vec<f64>) -> Self {
        let (median, spread) = median_and_spread(&samples);
        let spread = (samples.len() > 1).then_some(spread);
        Self { spread, better: Some(better), samples, ..Self::new(name, unit, median) }
    }

    /// The rate of work that does `amount` in a run: gigabytes for `GB/s`.
    pub fn rate(name: impl Into<String>, unit: &str, amount: f64, timing: &Timing) -> Self {
        Self::speed(name, unit, Better::Higher, timing.samples.iter().map(|time| amount / time).collect())
    }

    /// Makes it the point of a curve at a size.
    pub fn on_curve(self, curve: impl Into<String>, bytes: u64) -> Self {
        Self { point: Some((curve.into(), bytes)), ..self }
    }

    /// Sets [`limit`](Self::limit).
    pub fn limited(self, limit: Option<f64>) -> Self {
        Self { limit: limit.filter(|limit| limit.is_finite()), ..self }
    }

    /// Sets [`input`](Self::input).
    pub fn at(self, input: impl Into<String>) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    /// Says that runs differ by little more than its samples do, once the host's copy is allowed for.
    /// Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn steady(self) -> Self {
        Self { steady: true, ..self }
    }

    /// Gives it the rate of a plain copy on the host, if it rests on the host's memory. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn beside(self, host_copy: Option<f64>) -> Self {
        Self { host_copy: host_copy.filter(|rate| rate.is_normal()), ..self }
    }

    /// Gives the time of a call the speed of the core that made it. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn on_core(self, rate: f64) -> Self {
        Self { core_rate: rate.is_normal().then_some(rate), ..self }
    }

    /// Gives a copy by the host the rate of a plain one before each sample. Internal to clproof's own crates.
    #[doc(hidden)]
    pub fn after_copies(self, rates: Vec<f64>) -> Self {
        let median = median_and_spread(&rates).0;
        let plain_copies = if rates.iter().all(|rate| rate.is_normal()) { rates } else { Vec::new() };
        Self { plain_copies, ..self.beside(Some(median)) }
    }

    /// JSON has no NaN or infinity.
    pub(crate) fn is_finite(&self) -> bool {
        self.samples.iter().chain([&self.value]).chain(&self.spread).all(|number| number.is_finite())
    }
}

/// The median, and half the distance between the quartiles.
pub fn median_and_spread(samples: &[f64]) -> (f64, f64) {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else { return (f64::NAN, f64::NAN) };
    let quantile = |share: f64| {
        let at = share * last as f64;
        sorted[at as usize] * (1.0 - at.fract()) + sorted[at.ceil() as usize] * at.fract()
    };
    (quantile(0.5), (quantile(0.75) - quantile(0.25)) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_metric_with_only_the_first_four_keys_opens_and_is_written_alike() {
        let text = r#"{"name":"proved","unit":"B","value":4.0,"spread":null}"#;
        let metric: Metric = serde_json::from_str(text).unwrap();
        assert_eq!(metric, Metric::new("proved", "B", 4.0));
        assert_eq!(serde_json::to_string(&metric).unwrap(), text);
    }

    #[test]
    fn the_rates_of_the_host_keep_their_keys() {
        let metric = Metric::new("m", "us", 1.0).after_copies(vec![2.0, 4.0]).on_core(5.0);
        let text = serde_json::to_string(&metric).unwrap();
        assert!(text.ends_with(r#""host_copy":3.0,"core_rate":5.0,"plain_copies":[2.0,4.0]}"#), "{text}");
        assert_eq!(serde_json::from_str::<Metric>(&text).unwrap(), metric);
    }

    #[test]
    fn a_speed_needs_samples() {
        let speed = |samples: &[f64]| Metric::speed("copy", "GB/s", Better::Higher, samples.to_vec());
        assert_eq!((speed(&[1.0, 3.0, 2.0]).value, speed(&[1.0, 3.0, 2.0]).spread), (2.0, Some(0.5)));
        assert_eq!(speed(&[1.0]).spread, None);
        assert!(!speed(&[]).is_finite() && !speed(&[1.0, 1.0, f64::INFINITY]).is_finite());
    }
}
