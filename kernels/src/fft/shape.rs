//! Chooses how a work-group divides its lines: radices, work-items a line, lines a group.

use clproof_reference::fft::Precision;

use super::Target;
use super::pass::{Pass, working_length};

/// Work-items that execute together on most GPUs.
pub(super) const WARP: usize = 32;
/// The least that neighbouring work-items should read together: one sector of a cache line.
pub(super) const SECTOR_BYTES: usize = 32;
/// What they read together at best.
const BEST_RUN_BYTES: f64 = 256.0;
const MAX_GROUP: usize = 256;
const MAX_RADIX: usize = 16;
/// The complex values that a work-item holds at best.
const BEST_VALUES: f64 = 16.0;
/// Every device can run lines of this length, and so every radix.
const MIN_LIMIT: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// The radix of each stage.
    pub radices: Vec<usize>,
    /// Work-items that share a line.
    pub items: usize,
    /// Lines in a group.
    pub lines: usize,
    /// Whether real and imaginary parts take turns in local memory, which halves it.
    pub by_parts: bool,
}

/// The most complex values that a work-item should hold.
fn most_values(precision: Precision) -> usize {
    128 / precision.bytes()
}

/// The longest line that one pass takes.
pub(super) fn longest(precision: Precision, target: &Target, columns: bool) -> usize {
    let in_registers = target.group_size.min(MAX_GROUP) * most_values(precision);
    let points = in_registers.min(target.local_bytes / precision.bytes());
    let lines = if columns { SECTOR_BYTES / (2 * precision.bytes()) } else { 1 };
    (points / lines).max(MIN_LIMIT)
}

/// Every way to write `length` as a product of falling radices.
fn factorings(length: usize, largest: usize) -> Vec<Vec<usize>> {
    if length == 1 {
        return vec![Vec::new()];
    }
    let firsts = (2..=largest).filter(|&radix| length.is_multiple_of(radix));
    firsts
        .flat_map(|radix| {
            factorings(length / radix, radix).into_iter().map(move |rest| [vec![radix], rest].concat())
        })
        .collect()
}

impl Shape {
    /// The cheapest shape that fits the target.
    pub fn choose(pass: &Pass, precision: Precision, target: &Target) -> Self {
        let length = working_length(pass.length);
        let mut factorings = if length == 1 { vec![vec![1]] } else { factorings(length, MAX_RADIX) };
        let fewest = factorings.iter().map(Vec::len).min().unwrap_or(0);
        factorings.retain(|radices| radices.len() <= fewest + 1);
        let group_size = target.group_size.min(MAX_GROUP);
        let most_lines = pass.lines().min(target.local_bytes / (length * precision.bytes()));
        let mut shapes = Vec::new();
        for radices in factorings {
            let shares =
                radices.iter().flat_map(|radix| (1..=4).map(move |turns| (length / radix).div_ceil(turns)));
            let mut counts: Vec<_> = shares.map(|items| items.min(group_size)).collect();
            counts.sort_unstable();
            counts.dedup();
            for items in counts {
                for lines in 1..=most_lines.min(group_size / items) {
                    let by_parts = 2 * lines * length * precision.bytes() > target.local_bytes * 7 / 8;
                    shapes.push(Self { radices: radices.clone(), items, lines, by_parts });
                }
            }
        }
        let columns = [&pass.from, &pass.to].map(|end| pass.is_columns(end));
        let costs =
            shapes.into_iter().map(|shape| (shape.cost(columns, length != pass.length, precision), shape));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the planner makes only passes that fit").1
    }

    pub fn length(&self) -> usize {
        self.radices.iter().product()
    }

    pub fn group_size(&self) -> usize {
        self.items * self.lines
    }

    /// The butterflies that a work-item computes in a stage.
    pub fn turns(&self, radix: usize) -> usize {
        (self.length() / radix).div_ceil(self.items)
    }

    /// An estimate of the time that a point takes. The weights follow a sweep of shapes on an H100,
    /// where all but Bluestein's kernels wait for memory, so that an extra stage costs little.
    fn cost(&self, columns: [bool; 2], convolves: bool, precision: Precision) -> f64 {
        let size = self.group_size();
        let values = self.radices.iter().map(|&radix| radix * self.turns(radix));
        let slots = values.clone().sum::<usize>() * size.next_multiple_of(WARP);
        let stages = slots as f64 / (self.lines * self.length()) as f64 * if convolves { 1.2 } else { 0.3 };
        let held = values.max().unwrap_or(1) as f64;
        let spills = (held / most_values(precision) as f64 - 1.0).max(0.0);
        let registers = 0.4 * (held / BEST_VALUES - 1.0).max(0.0) + 10.0 * spills;
        let scatter = columns.map(|columns| {
            let run = 2 * precision.bytes() * if columns { self.lines } else { self.items };
            let ragged = if columns && !run.is_power_of_two() { 2.0 } else { 0.0 };
            ragged + (BEST_RUN_BYTES / run as f64 - 1.0).max(0.0) * if columns { 0.4 } else { 0.2 }
        });
        let guarded =
            self.radices.iter().filter(|&radix| !(self.length() / radix).is_multiple_of(self.items));
        let control = 0.1 * (guarded.count() + usize::from(self.by_parts)) as f64;
        stages + registers + scatter[0] + scatter[1] + control + 0.03 * (size as f64 / 128.0).log2().abs()
    }
}
