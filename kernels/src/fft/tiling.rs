//! Chooses how a work-group divides its lines: radices, work-items a line, lines a group.

use std::fmt;

use clproof_reference::fft::{Layout, Precision};

use super::Target;
use super::butterfly::MAX_SUMMED_PRIME;
use super::cost::Model;
use super::pass::{Kind, Pass, largest_prime, shortest_convolution};
use super::placement::Placement;
use super::stage::Stage;

/// Work-items that execute together on most GPUs.
pub(super) const WARP: usize = 32;
/// The least that neighbouring work-items should read together: one sector of a cache line.
pub(super) const SECTOR_BYTES: usize = 32;
const MAX_GROUP: usize = 256;
/// Of the 255 registers that a work-item can have, 160 may hold its share of a line.
const MAX_HELD_BYTES: usize = 640;
/// An exchange in more rounds would serve only lines that the registers cannot hold.
const MAX_ROUNDS: usize = 2;
/// Every device can run lines of this length.
const MIN_LIMIT: usize = 16;
/// How many factorings into the same number of radices are tried, for a line of one axis.
const FACTORINGS: usize = 4;
/// How many lengths of a convolution are tried, besides a power of two.
const PADDINGS: usize = 4;
/// Rows are worth staging only if a work-item's neighbours reach less than this.
const STAGED_RUN_BYTES: usize = 256;

/// How one kernel spreads the lines of its pass over a work-group.
#[derive(Clone, Debug)]
pub(super) struct Tiling {
    pub stages: Vec<Stage>,
    /// Work-items that share a line.
    pub items: usize,
    /// Lines in a group.
    pub lines: usize,
    /// Whether real and imaginary parts go through local memory separately, which halves it.
    pub by_parts: bool,
    /// The pieces of a line that go through it one after another.
    pub rounds: usize,
    /// Whether the input, and the output, goes through local memory in the order of its addresses.
    pub staged: [bool; 2],
}

/// The most complex values that a work-item holds, and so the largest radix.
pub(super) fn most_values(precision: Precision) -> usize {
    MAX_HELD_BYTES / (2 * precision.bytes())
}

/// No pass takes a longer line.
pub(super) fn longest(precision: Precision, target: &Target, columns: bool) -> usize {
    let in_registers = target.group_size.min(MAX_GROUP) * most_values(precision);
    let points = in_registers.min(MAX_ROUNDS * target.local_bytes / precision.bytes());
    let lines = if columns { SECTOR_BYTES / (2 * precision.bytes()) } else { 1 };
    (points / lines).max(MIN_LIMIT)
}

/// Every way to write `length` as a product of `count` falling radices.
fn products(length: usize, count: usize, largest: usize) -> Vec<Vec<usize>> {
    if count == 1 {
        return if (2..=largest).contains(&length) { vec![vec![length]] } else { Vec::new() };
    }
    let firsts = (2..=largest)
        .filter(|&radix| length.is_multiple_of(radix) && radix.saturating_pow(count as u32) >= length);
    let with = |radix| {
        products(length / radix, count - 1, radix).into_iter().map(move |rest| [vec![radix], rest].concat())
    };
    firsts.flat_map(with).collect()
}

/// The `most` evenest factorings of `length` into the fewest radices, and into one and two more.
fn factorings(length: usize, largest: usize, most: usize) -> Vec<Vec<usize>> {
    if length == 1 {
        return vec![vec![1]];
    }
    let by_count = (1..=length.ilog2() as usize).map(|count| products(length, count, largest));
    let mut found: Vec<Vec<usize>> = Vec::new();
    for mut factorings in by_count.filter(|factorings| !factorings.is_empty()).take(3) {
        factorings.sort_by_key(|radices| radices.iter().sum::<usize>());
        // A further stage can only pay by making large butterflies smaller.
        let smallest = found.iter().map(|radices| radices[0]).min();
        factorings.retain(|radices| smallest.is_none_or(|smallest| smallest > 8 && radices[0] <= smallest));
        found.extend(factorings.into_iter().take(most));
    }
    found
}

/// The shortest lengths from `least` on that have only cheap prime factors.
pub(super) fn smooth_lengths(least: usize) -> impl Iterator<Item = usize> {
    (least..).filter(|&length| largest_prime(length) <= 7)
}

/// The sequences of stages that are worth trying: on the line itself, and on a convolution's.
fn sequences(pass: &Pass, largest: usize, longest: usize) -> Vec<Vec<Stage>> {
    let (axes, mut choices) = (pass.axes(), vec![Vec::new()]);
    for &length in &axes {
        let factorings = factorings(length, largest, (FACTORINGS / axes.len()).max(1));
        let extended = |inner: &Vec<Vec<usize>>| {
            factorings
                .iter()
                .map(|radices| [&inner[..], std::slice::from_ref(radices)].concat())
                .collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(extended).collect();
    }
    if axes.len() == 1 && largest_prime(pass.length) > MAX_SUMMED_PRIME {
        let least = shortest_convolution(pass.length);
        let paddings = smooth_lengths(least).take_while(|&padded| padded < least.next_power_of_two());
        let paddings = paddings.filter(|padded| padded.is_multiple_of(2)).take(PADDINGS);
        for padded in paddings.chain([least.next_power_of_two()]).filter(|&padded| padded <= longest) {
            choices
                .extend(factorings(padded, largest, FACTORINGS / 2).into_iter().map(|radices| vec![radices]));
        }
    }
    choices.iter().map(|axes| Stage::sequence(&axes.iter().map(Vec::as_slice).collect::<Vec<_>>())).collect()
}

fn distinct(numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut numbers: Vec<_> = numbers.filter(|&number| number > 0).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

impl Tiling {
    /// The cheapest tiling that fits the target, if any does, and its [cost](Model::cost).
    pub fn choose(pass: &Pass, precision: Precision, target: &Target) -> Option<(Self, f64)> {
        let longest = longest(precision, target, pass.has_columns());
        if pass.length > longest {
            return None;
        }
        let (group_size, most_values) = (target.group_size.min(MAX_GROUP), most_values(precision));
        let (all_lines, placements) = (pass.lines(), Placement::of(pass, precision));
        let stageable = [&pass.from, &pass.to].map(|end| !pass.is_columns(end) && pass.twiddle.is_none());
        // Only staging finds the element opposite another in a line of several axes.
        let needs_staging = [&pass.from, &pass.to]
            .map(|end| pass.kind != Kind::Complex && end.layout != Layout::Real && !pass.inner.is_empty());
        let mut best: Option<(Self, f64)> = None;
        for stages in sequences(pass, most_values, longest) {
            let model = Model::new(pass, precision, &placements, &stages);
            let mut tiling =
                Self { stages, items: 1, lines: 1, by_parts: false, rounds: 1, staged: [false; 2] };
            let length = tiling.length();
            let shares = tiling.stages.iter().flat_map(|stage| {
                (1..=(most_values / stage.radix).min(8))
                    .map(move |per_item| (length / stage.radix).div_ceil(per_item))
            });
            let whole_groups =
                (0..4).map(|halvings| group_size >> halvings).filter(|&items| 16 * items < length);
            for items in distinct(shares.chain(whole_groups).map(|items| items.min(group_size))) {
                tiling.items = items;
                if tiling.values() > most_values {
                    continue;
                }
                let filling = (1..=MAX_GROUP / WARP).map(|warps| warps * WARP / items);
                let counts =
                    filling.flat_map(|lines| [lines, lines & !3]).chain((0..8).map(|power| 1 << power));
                for lines in distinct(counts.map(|lines| lines.min(all_lines).min(group_size / items))) {
                    tiling.lines = lines;
                    for staged in [[false, false], [false, true], [true, false], [true, true]] {
                        tiling.staged = staged;
                        let is_short = |end: usize| {
                            items.min(tiling.ends(pass)[end].gather) * 2 * precision.bytes()
                                < STAGED_RUN_BYTES
                        };
                        let suits = |end: usize| match staged[end] {
                            true => stageable[end] && (needs_staging[end] || is_short(end)),
                            false => !needs_staging[end],
                        };
                        if !(suits(0)
                            && suits(1)
                            && tiling.is_race_free(pass)
                            && tiling.fit(pass, precision, target))
                        {
                            continue;
                        }
                        let cost = model.cost(&tiling);
                        if best.as_ref().is_none_or(|&(_, least)| cost < least) {
                            best = Some((tiling.clone(), cost));
                        }
                    }
                }
            }
        }
        best
    }

    /// Divides the exchanges until they fit local memory, if they can.
    fn fit(&mut self, pass: &Pass, precision: Precision, target: &Target) -> bool {
        (self.by_parts, self.rounds) = (false, 1);
        // The rest is for gaps.
        self.by_parts = self.local_bytes(pass, precision) > target.local_bytes * 7 / 8;
        if self.local_bytes(pass, precision) > target.local_bytes
            && pass.inner.is_empty()
            && self.staged == [false; 2]
        {
            self.rounds = MAX_ROUNDS;
        }
        self.local_bytes(pass, precision) <= target.local_bytes
    }

    /// What the exchanges need, without gaps.
    pub fn local_bytes(&self, pass: &Pass, precision: Precision) -> usize {
        let length = self.length();
        let windows = self.stages.iter().map(|stage| stage.window_size(length, self.rounds));
        let places = if self.exchanges(pass) { self.lines * windows.max().unwrap_or(0) } else { 0 };
        places * precision.bytes() * if self.by_parts { 1 } else { 2 }
    }

    /// Whether the kernel has barriers.
    pub fn exchanges(&self, pass: &Pass) -> bool {
        self.stages.len() > 1 || pass.kind != Kind::Complex || self.staged != [false; 2]
    }

    /// Work-items that share a line need a barrier: in place, one could else write what another has yet
    /// to read. That holds even for those without a butterfly, which read the inputs of the last one.
    pub fn is_race_free(&self, pass: &Pass) -> bool {
        self.exchanges(pass) || self.items == 1
    }

    /// Whether the stages run a second time, in reverse, after a product.
    pub fn convolves(&self, pass: &Pass) -> bool {
        self.length() != pass.length || pass.filter.is_some()
    }

    /// The stage whose inputs have the same indices as the kernel's outputs.
    pub fn last_stage(&self, pass: &Pass) -> Stage {
        self.stages[if self.convolves(pass) { 0 } else { self.stages.len() - 1 }]
    }

    pub fn length(&self) -> usize {
        self.stages.iter().map(|stage| stage.radix).product()
    }

    pub fn largest_radix(&self) -> usize {
        self.stages.iter().map(|stage| stage.radix).max().unwrap_or(1)
    }

    pub fn group_size(&self) -> usize {
        self.items * self.lines
    }

    /// The butterflies that a work-item computes in a stage.
    pub fn butterflies_per_item(&self, radix: usize) -> usize {
        (self.length() / radix).div_ceil(self.items)
    }

    /// The most complex values that a work-item holds in any stage.
    pub fn values(&self) -> usize {
        self.stages
            .iter()
            .map(|stage| stage.radix * self.butterflies_per_item(stage.radix))
            .max()
            .unwrap_or(1)
    }

    /// The stages at the input and at the output.
    pub fn ends(&self, pass: &Pass) -> [Stage; 2] {
        [self.stages[0], self.last_stage(pass)]
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let radices: Vec<_> = self.stages.iter().map(|stage| stage.radix).collect();
        write!(f, "{} lines a group, {} work-items a line, radices {radices:?}", self.lines, self.items)?;
        let notes = [
            (self.by_parts, ", exchanged by parts"),
            (self.rounds > 1, " in two rounds"),
            (self.staged[0], ", input staged"),
            (self.staged[1], ", output staged"),
        ];
        notes.into_iter().filter(|&(applies, _)| applies).try_for_each(|(_, note)| f.write_str(note))
    }
}
