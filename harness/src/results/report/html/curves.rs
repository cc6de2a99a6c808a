//! Plots of measurements against size or time.

use crate::printable;
use crate::text::figure;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::prelude::*;
use serde::Serialize;
use std::ops::Range;

/// Told apart by most colour-blind eyes, on a light or a dark ground.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x2a, 0x7d, 0xe1),
    RGBColor(0xe6, 0x8a, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x5f, 0xa7),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xd5, 0x42, 0x1b),
    RGBColor(0x8a, 0x8f, 0x98),
];
pub(super) const MAX_CURVES: usize = COLOURS.len();
const GREY: RGBColor = RGBColor(0x80, 0x88, 0x93);
const SIZE: (u32, u32) = (440, 250);
/// Values that span more than this ratio get a logarithmic scale.
const WIDE: f64 = 30.0;

/// A curve's name, and its values with their sizes or times, in order.
pub(super) type Curve = (String, Vec<(f64, f64)>);

/// What the values are plotted against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Against {
    /// Bytes, on a logarithmic scale.
    Size,
    Seconds,
}

#[derive(Serialize)]
pub(super) struct Plot {
    /// It holds numbers and no text of the results.
    svg: String,
    legend: Vec<Key>,
}

#[derive(Serialize)]
struct Key {
    name: String,
    colour: String,
    range: String,
}

/// A linear axis with its marks at the multiples of a step.
#[derive(Clone)]
struct Axis {
    range: Range<f64>,
    step: f64,
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (low, high): (i32, i32)) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        low + (share * f64::from(high - low)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        let (first, last) =
            ((self.range.start / self.step).ceil(), (self.range.end / self.step + 1e-9).floor());
        (first as i64..=last as i64).map(|count| count as f64 * self.step).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

fn extent(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    (values.clone().fold(f64::INFINITY, f64::min), values.fold(f64::NEG_INFINITY, f64::max))
}

/// `4 KiB`, from the size's logarithm.
fn size_label(exponent: f64) -> String {
    let exponent = exponent.round().clamp(0.0, 69.0) as usize;
    format!("{} {}", 1 << (exponent % 10), ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][exponent / 10])
}

fn value_label(value: f64) -> String {
    let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-3..1e6).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// At most [`MAX_CURVES`] curves, whose values are not negative.
pub(super) fn plot(curves: &[Curve], against: Against) -> Plot {
    let legend = curves.iter().zip(COLOURS).map(|((name, points), RGBColor(red, green, blue))| {
        let (low, high) = extent(points.iter().map(|&(_, value)| value));
        let range = if low < high { format!("{} to {}", figure(low), figure(high)) } else { figure(low) };
        Key { name: printable(name), colour: format!("#{red:02x}{green:02x}{blue:02x}"), range }
    });
    let mut svg = String::new();
    draw(&mut svg, curves, against).expect("drawing into a string cannot fail");
    Plot { svg, legend: legend.collect() }
}

/// From 0 to a round number that is not below `high`.
fn linear(high: f64) -> Axis {
    let high = if high > 0.0 { high } else { 5.0 };
    let unit = 10_f64.powf((high / 5.0).log10().floor());
    let step = [1.0, 2.0, 5.0].map(|times| times * unit).into_iter().find(|step| high / step <= 5.0);
    let step = step.unwrap_or(10.0 * unit);
    Axis { range: 0.0..(high / step).ceil() * step, step }
}

fn draw(svg: &mut String, curves: &[Curve], against: Against) -> Result<(), Box<dyn std::error::Error>> {
    let points = || curves.iter().flat_map(|(_, points)| points);
    let across = |place: f64| if against == Against::Size { place.max(1.0).log2() } else { place };
    let (left, right) = extent(points().map(|&(place, _)| across(place)));
    let places = match against {
        Against::Size => {
            Axis { range: left - 0.5..right + 0.5, step: ((right - left) / 5.0).ceil().max(1.0) }
        }
        Against::Seconds => linear(right),
    };

    let (low, high) = extent(points().map(|&(_, value)| value));
    let is_wide = low > 0.0 && high / low > WIDE;
    let values = if is_wide {
        let range = low.log10().floor()..high.log10().ceil();
        Axis { step: ((range.end - range.start) / 6.0).ceil(), range }
    } else {
        linear(high)
    };
    let up = |value: f64| if is_wide { value.log10() } else { value };

    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin_top(10)
        .margin_right(22)
        .x_label_area_size(24)
        .y_label_area_size(52)
        .build_cartesian_2d(places, values)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(GREY.mix(0.25))
        .axis_style(GREY.mix(0.6))
        .label_style(("sans-serif", 14, &GREY))
        .x_label_formatter(&|&place| {
            if against == Against::Size { size_label(place) } else { format!("{} s", value_label(place)) }
        })
        .y_label_formatter(&|&value| value_label(if is_wide { 10_f64.powf(value) } else { value }))
        .draw()?;
    for ((_, points), colour) in curves.iter().zip(COLOURS) {
        let line = points.iter().map(|&(place, value)| (across(place), up(value)));
        chart.draw_series(LineSeries::new(line, colour.filled().stroke_width(2)).point_size(2))?;
    }
    Ok(area.present()?)
}
