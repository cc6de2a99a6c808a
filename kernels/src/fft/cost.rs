//! Estimates the time of a pass on a GPU, in cycles summed over its compute units.
//!
//! A group needs global memory, the issue of its instructions, and the cache that also serves as local
//! memory; and it waits, unless enough other groups are resident. The largest of the four decides.
//! The constants here describe an H100, and those that were fitted to its times are in [`weights`].

use clproof_reference::fft::{Layout, Precision};

use super::pass::{Kind, Pass};
use super::placement::{Placement, Run};
use super::stage::Stage;
use super::tiling::{SECTOR_BYTES, Tiling, WARP};
use super::{butterfly, weights};

const CACHE_LINE_BYTES: usize = 128;
/// A compute unit's registers, local memory, warps and groups.
const REGISTERS: f64 = 65536.0;
const LOCAL_BYTES: f64 = 228_000.0;
const WARPS: f64 = 64.0;
const GROUPS: f64 = 32.0;
/// A work-item that needs more spills them.
const MAX_REGISTERS: f64 = 255.0;
/// The warps that issue an instruction in one cycle.
const SCHEDULERS: f64 = 4.0;
/// The local memory that the driver takes for each group.
const RESERVED_LOCAL_BYTES: usize = 1024;

/// No tiling makes `pass` cheaper than a copy.
pub(super) fn least(pass: &Pass, precision: Precision) -> f64 {
    let bytes: f64 = Placement::of(pass, precision).iter().map(|end| end.line_bytes).sum();
    weights::LAUNCH_CYCLES + pass.lines() as f64 * bytes / weights::BYTES_PER_CYCLE
}

/// `weight` if `condition` holds, and else nothing.
fn when(condition: bool, weight: f64) -> f64 {
    if condition { weight } else { 0.0 }
}

/// What one work-item does, in complex values unless noted.
#[derive(Default)]
struct Work {
    /// Instructions in butterflies.
    arithmetic: f64,
    /// Read from or written to local memory.
    exchanged: f64,
    /// The twiddles of stages.
    twiddles: f64,
    /// Other entries of the table.
    factors: f64,
    /// Its share of a line, without a convolution's padding.
    moved: f64,
    /// That, for each end that is staged.
    staged: f64,
}

/// The cost of the tilings that have one sequence of stages.
pub(super) struct Model<'a> {
    pass: &'a Pass,
    precision: Precision,
    /// The registers that a real number takes.
    words: f64,
    lines: usize,
    ends: &'a [Placement; 2],
    /// Of each stage, for a point.
    operations: Vec<f64>,
}

impl<'a> Model<'a> {
    pub fn new(pass: &'a Pass, precision: Precision, ends: &'a [Placement; 2], stages: &[Stage]) -> Self {
        let operations = stages.iter().map(|stage| butterfly::operations(stage.radix)).collect();
        Self { pass, precision, words: precision.bytes() as f64 / 4.0, lines: pass.lines(), ends, operations }
    }

    pub fn cost(&self, tiling: &Tiling) -> f64 {
        let (pass, words, work) = (self.pass, self.words, self.work(tiling));
        let warps = tiling.group_size().div_ceil(WARP) as f64;
        let runs = [0, 1].map(|end| self.ends[end].runs(tiling, tiling.ends(pass)[end], tiling.staged[end]));
        let entries = work.twiddles + weights::ENTRIES_PER_FACTOR * work.factors;
        let unfolds = matches!(pass.kind, Kind::HalvesToReal(_)) && !pass.inner.is_empty();

        let instructions = words
            * (weights::INSTRUCTIONS_PER_OPERATION * work.arithmetic
                + weights::INSTRUCTIONS_PER_ENTRY * entries)
            + work.staged
                * (weights::INSTRUCTIONS_PER_STAGED + when(unfolds, weights::INSTRUCTIONS_PER_UNFOLDED))
            + weights::INSTRUCTIONS_PER_MOVED * work.moved;
        // Long straight-line code outgrows the instruction cache.
        let issue = warps * instructions / SCHEDULERS * (1.0 + instructions / weights::INSTRUCTION_CACHE);
        let cache_lines = self.ends.iter().zip(runs).map(|(end, [warp, _])| {
            end.line_bytes * tiling.lines as f64 / CACHE_LINE_BYTES as f64
                * (1.0 + warp.waste(CACHE_LINE_BYTES))
        });
        let cache = warps
            * words
            * (weights::CACHE_PER_EXCHANGED * work.exchanged + weights::CACHE_PER_ENTRY * entries)
            + weights::CACHE_PER_LINE * cache_lines.sum::<f64>();
        let latency = weights::LATENCY
            + weights::LATENCY_PER_INSTRUCTION * instructions
            + weights::LATENCY_PER_ISSUE * issue
            + weights::LATENCY_PER_CACHE * cache;

        let registers = self.registers(tiling, &work);
        let resident = (REGISTERS / (registers.min(MAX_REGISTERS) * warps * WARP as f64)
            - weights::RESIDENT_DISCOUNT)
            .min(
                (LOCAL_BYTES / (tiling.local_bytes(pass, self.precision) + RESERVED_LOCAL_BYTES) as f64)
                    .floor(),
            )
            .min(WARPS / warps)
            .clamp(1.0, GROUPS);
        let needs = [self.memory(tiling, runs), issue, cache, latency / resident];
        let group = needs.iter().map(|need| need.powi(4)).sum::<f64>().sqrt().sqrt();
        let has_unaligned_columns = self.ends.iter().any(|end| end.columns)
            && !tiling.lines.is_power_of_two()
            && !tiling.lines.is_multiple_of(WARP);
        let idles =
            tiling.stages.iter().any(|stage| !tiling.length().is_multiple_of(stage.radix * tiling.items));
        let excess = |values: f64| (values - weights::MANY_VALUES).max(0.0);
        let held = words * tiling.values() as f64;
        let surcharge = weights::SURCHARGE_PER_SPILL * (registers - MAX_REGISTERS).max(0.0)
            + weights::SURCHARGE_PER_VALUE * held
            + weights::SURCHARGE_PER_EXCESS_VALUE
                * (excess(held) + excess(words * tiling.largest_radix() as f64) / 2.0)
            + when(has_unaligned_columns, weights::SURCHARGE_UNALIGNED_COLUMNS)
            + when(
                tiling.convolves(pass),
                weights::SURCHARGE_PER_CONVOLVING_WARP * warps
                    + when(
                        idles,
                        if tiling.stages.len() == 2 {
                            weights::SURCHARGE_IDLE_TWO_STAGES
                        } else {
                            weights::SURCHARGE_IDLE
                        },
                    ),
            );
        weights::LAUNCH_CYCLES
            + self.lines.div_ceil(tiling.lines) as f64 * group * (1.0 + surcharge)
            + weights::IDLE_UNITS * latency
    }

    fn work(&self, tiling: &Tiling) -> Work {
        let (pass, last) = (self.pass, tiling.stages.len() - 1);
        let transforms = if tiling.convolves(pass) { 2.0 } else { 1.0 };
        let mut work = Work { moved: pass.length as f64 / tiling.items as f64, ..Work::default() };
        for (number, (stage, operations)) in tiling.stages.iter().zip(&self.operations).enumerate() {
            let butterflies = tiling.butterflies_per_item(stage.radix) as f64 * transforms;
            let values = butterflies * stage.radix as f64;
            work.arithmetic += values * operations;
            work.exchanged += when(number > 0, values) + when(number < last, values);
            work.twiddles += when(stage.done > 1, values - butterflies);
        }
        work.staged = when(tiling.staged[0], work.moved) + when(tiling.staged[1], work.moved);
        let reflects =
            pass.kind != Kind::Complex && !tiling.staged[usize::from(pass.from.layout == Layout::Real)];
        work.exchanged += 2.0 * work.staged + when(reflects, work.moved);
        let tables = [pass.filter, pass.from.factors, pass.to.factors].iter().flatten().count() as f64;
        let chirps = 2.0 * work.moved + tiling.length() as f64 / tiling.items as f64;
        work.factors = work.moved * (tables + when(pass.twiddle.is_some(), 2.0))
            + when(tiling.length() != pass.length, chirps);
        work
    }

    /// A group's cycles of global memory. Stores to parts of sectors cost most, above all where the
    /// pass has not just read those sectors.
    fn memory(&self, tiling: &Tiling, [[_, read], [stored, written]]: [[Run; 2]; 2]) -> f64 {
        let pass = self.pass;
        // Short transforms share little of the two tables whose products are the twiddles between passes.
        let radix = tiling.last_stage(pass).radix as f64;
        let twiddles =
            1.0 / (radix * pass.inner.iter().product::<usize>() as f64) + radix / pass.length as f64;
        let reading = weights::READ_LINE_WASTE * read.waste(CACHE_LINE_BYTES)
            + weights::READ_RUN_BYTES / read.bytes as f64
            + when(pass.twiddle.is_some(), weights::READ_TWIDDLES * twiddles);
        let writing = weights::WARP_SECTOR_WASTE * stored.waste(SECTOR_BYTES)
            + weights::GROUP_SECTOR_WASTE * written.waste(SECTOR_BYTES)
            + weights::GROUP_LINE_WASTE * written.waste(CACHE_LINE_BYTES)
            + when(!pass.is_in_place(), weights::UNREAD_SECTOR_WASTE * written.waste(SECTOR_BYTES).sqrt());
        let bytes = self.ends[0].line_bytes * (1.0 + reading) + self.ends[1].line_bytes * (1.0 + writing);
        bytes * tiling.lines as f64 / weights::BYTES_PER_CYCLE
    }

    /// What NVIDIA's compiler gives a work-item, usually within a fifth.
    fn registers(&self, tiling: &Tiling, work: &Work) -> f64 {
        let radix = tiling.largest_radix() as f64;
        let per_value = weights::REGISTERS_PER_VALUE
            + when(tiling.convolves(self.pass), weights::REGISTERS_PER_CONVOLVED)
            + when(tiling.by_parts, weights::REGISTERS_PER_DIVIDED)
            + when(tiling.rounds > 1, weights::REGISTERS_PER_DIVIDED);
        let numbers = weights::REGISTERS_TEMPORARY
            + per_value * tiling.values() as f64
            + weights::REGISTERS_PER_RADIX * radix
            + weights::REGISTERS_PER_TWIDDLE * work.twiddles
            + weights::REGISTERS_PER_STAGED * work.staged;
        weights::REGISTERS_FIXED
            + weights::REGISTERS_PER_STAGE * tiling.stages.len() as f64
            + self.words * numbers
    }
}
