//! A device's measurements as charts: curves against size or time, bars for other amounts, and lists of facts.

use super::curves::{self, Against, Curve, MAX_CURVES, Plot};
use crate::results::Device;
use crate::results::record::Record;
use crate::text::{figure, shortened};
use crate::{Better, Metric, byte_size, printable};
use serde::Serialize;
use std::collections::BTreeMap;

const MAX_BARS: usize = 1000;
const MAX_LABEL: usize = 200;

#[derive(Serialize)]
pub(super) struct Chart {
    title: String,
    note: String,
    plot: Option<Plot>,
    bars: Vec<Bar>,
    /// How many bars are left out.
    more: usize,
    /// Its points or bars.
    pub size: usize,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    input: String,
    value: String,
    /// Both in percent of the width. A fact has neither.
    length: Option<f64>,
    limit: Option<f64>,
    is_over: bool,
}

/// Measurements share a chart if they have the same form, group, unit and direction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ChartKind {
    Curves,
    Speeds,
    Series,
    /// Errors, each as a share of its own bound.
    Shares,
    Values,
    /// Numbers with no unit, such as a device's yes or no, which cannot be held against each other.
    Facts,
}

impl ChartKind {
    fn title(self, group: &str, unit: &str) -> String {
        printable(&match self {
            Self::Curves => format!("{group}: {unit} against size"),
            Self::Series => format!("{group}: {unit} over time"),
            Self::Speeds | Self::Values => format!("{group}: {unit}"),
            Self::Shares => format!("{group}: {unit} against the bound"),
            Self::Facts => format!("{group}: facts"),
        })
    }
}

type Measured<'a> = (&'a Record, &'a Metric);

pub(super) fn charts(device: &Device) -> Vec<Chart> {
    let mut groups = BTreeMap::<_, Vec<Measured<'_>>>::new();
    for record in &device.records {
        for metric in &record.metrics {
            let form = match metric {
                Metric { point: Some(_), value: 1e-300..1e300, .. } => ChartKind::Curves,
                Metric { limit: None, .. } if series(metric).next().is_some() => ChartKind::Series,
                Metric { better: Some(_), .. } => ChartKind::Speeds,
                Metric { limit: Some(_), .. } => ChartKind::Shares,
                Metric { unit, .. } if unit.is_empty() => ChartKind::Facts,
                _ => ChartKind::Values,
            };
            let advice =
                metric.better.map(|better| if better == Better::Higher { "higher" } else { "lower" });
            groups
                .entry((form, split_id(form, record).0, &metric.unit, advice))
                .or_default()
                .push((record, metric));
        }
    }
    let mut charts = Vec::new();
    for ((form, group, unit, advice), measured) in groups {
        let advice = advice.map(|advice| format!("{advice} is better"));
        let chart = |note: Option<&str>, size| {
            let note = note.into_iter().chain(advice.as_deref()).collect::<Vec<_>>().join("; ");
            Chart { title: form.title(group, unit), note, plot: None, bars: Vec::new(), more: 0, size }
        };
        if matches!(form, ChartKind::Curves | ChartKind::Series) {
            let named = |&(record, metric): &Measured<'_>| {
                (shortened(split_id(form, record).1, MAX_LABEL), series(metric).collect())
            };
            let (all, against) = match form {
                ChartKind::Curves => (curves_of(&measured), Against::Size),
                _ => (measured.iter().map(named).collect(), Against::Seconds),
            };
            // As few plots as the colours allow, evenly filled.
            for curves in all.chunks(all.len().div_ceil(all.len().div_ceil(MAX_CURVES))) {
                let size = curves.iter().map(|(_, points)| points.len()).sum();
                charts.push(Chart { plot: Some(curves::plot(curves, against)), ..chart(None, size) });
            }
        } else {
            let note = match form {
                ChartKind::Shares => Some("worst first"),
                ChartKind::Values => Some("logarithmic"),
                _ => None,
            };
            let (more, bars) = (measured.len().saturating_sub(MAX_BARS), bars(form, measured));
            let size = bars.len();
            charts.push(Chart { more, bars, ..chart(note, size) });
        }
    }
    number_namesakes(&mut charts);
    charts
}

fn number_namesakes(charts: &mut [Chart]) {
    let mut by_title = BTreeMap::<_, Vec<_>>::new();
    charts.iter_mut().for_each(|chart| by_title.entry(chart.title.clone()).or_default().push(chart));
    for namesakes in by_title.into_values().filter(|namesakes| namesakes.len() > 1) {
        let count = namesakes.len();
        (1..).zip(namesakes).for_each(|(at, chart)| chart.title += &format!(" ({at} of {count})"));
    }
}

/// A test's group and its name within it. Speeds of unlike groups would dwarf each other; errors are ranked by suite.
fn split_id(form: ChartKind, record: &Record) -> (&str, &str) {
    let mut ends = record.id.match_indices("::").map(|(at, _)| at);
    let end = if form <= ChartKind::Speeds { ends.take(2).last() } else { ends.next() };
    end.map_or((&record.id, ""), |at| (&record.id[..at], &record.id[at + 2..]))
}

/// The samples that can be plotted, with their times.
fn series(metric: &Metric) -> impl Iterator<Item = (f64, f64)> {
    let is_sound = |number: f64| number == 0.0 || (1e-300..1e300).contains(&number);
    let points = metric.times.iter().copied().zip(metric.samples.iter().copied());
    points.filter(move |&(time, value)| is_sound(time) && is_sound(value))
}

/// A curve may run through several tests. Where two tests have the same point of it, each has its own.
fn curves_of<'a>(measured: &[Measured<'a>]) -> Vec<Curve> {
    let mut by_name = BTreeMap::<&str, Vec<(u64, Measured<'a>)>>::new();
    for &(record, metric) in measured {
        if let Some((name, bytes)) = &metric.point {
            by_name.entry(name).or_default().push((*bytes, (record, metric)));
        }
    }
    let mut curves = BTreeMap::<String, Vec<_>>::new();
    for (name, mut points) in by_name {
        points.sort_by_key(|&(bytes, _)| bytes);
        let is_shared = points.windows(2).any(|pair| pair[0].0 == pair[1].0);
        for (bytes, (record, metric)) in points {
            let name = if is_shared {
                format!("{} {name}", split_id(ChartKind::Curves, record).1)
            } else {
                name.to_owned()
            };
            curves.entry(shortened(&name, MAX_LABEL)).or_default().push((bytes as f64, metric.value));
        }
    }
    curves.into_iter().collect()
}

/// How much of its bound an error takes. A bound may be 0.
fn share(metric: &Metric) -> f64 {
    if metric.value == 0.0 { 0.0 } else { metric.value.abs() / metric.limit.unwrap_or(f64::INFINITY) }
}

fn value(form: ChartKind, metric: &Metric) -> String {
    let own = figure(metric.value);
    match (form, metric.limit) {
        (ChartKind::Facts, _) => metric.value.to_string(),
        (ChartKind::Speeds, Some(limit)) if limit > 0.0 => {
            format!("{own} of {} ({:.0}%)", figure(limit), 100.0 * share(metric))
        }
        (_, Some(limit)) if metric.unit == "B" => {
            format!("{} of {}", byte_size(metric.value as u64), byte_size(limit as u64))
        }
        (_, Some(limit)) => format!("{own} of {}", figure(limit)),
        (_, None) if metric.unit == "B" => byte_size(metric.value as u64),
        (_, None) => own,
    }
}

fn bars(form: ChartKind, mut measured: Vec<Measured<'_>>) -> Vec<Bar> {
    if form == ChartKind::Shares {
        measured.sort_by(|(_, a), (_, b)| share(b).total_cmp(&share(a)));
    }
    measured.truncate(MAX_BARS);
    let widest = measured
        .iter()
        .map(|(_, metric)| metric.value.max(metric.limit.unwrap_or(0.0)))
        .fold(f64::MIN_POSITIVE, f64::max);
    let percent = |share: f64| (share.clamp(0.0, 1.0) * 1000.0).round() / 10.0;
    let bar = |(record, metric): Measured<'_>| Bar {
        label: printable(&shortened(
            &format!("{} \u{b7} {}", split_id(form, record).1, metric.name),
            MAX_LABEL,
        )),
        input: printable(&shortened(metric.input.as_deref().unwrap_or_default(), MAX_LABEL)),
        value: value(form, metric),
        length: match form {
            ChartKind::Shares => Some(share(metric)),
            ChartKind::Values => Some(metric.value.max(0.0).ln_1p() / widest.ln_1p()),
            ChartKind::Curves | ChartKind::Speeds | ChartKind::Series => Some(metric.value / widest),
            ChartKind::Facts => None,
        }
        .map(percent),
        limit: metric.limit.filter(|_| form == ChartKind::Speeds).map(|limit| percent(limit / widest)),
        is_over: form == ChartKind::Shares && share(metric) > 1.0,
    };
    measured.into_iter().map(bar).collect()
}
