//! How the lines of a pass lie in global memory, and so how much of it a GPU reaches at once.

use clproof_reference::fft::{Layout, Precision};

use super::pass::{End, Pass};
use super::stage::Stage;
use super::tiling::{Tiling, WARP};

/// No alignment beyond this matters.
const PAGE_BYTES: usize = 4096;

/// Neighbouring bytes that are accessed together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub bytes: usize,
    /// A power of two that divides its address and its size.
    alignment: usize,
}

impl Run {
    /// `strides` are the bytes between such runs, joined by a bitwise or.
    fn new(bytes: usize, strides: usize) -> Self {
        Self { bytes, alignment: 1 << (bytes | strides).trailing_zeros() }
    }

    /// The bytes that come along unasked in blocks of `size`, on average, for each that is wanted.
    pub fn waste(self, size: usize) -> f64 {
        size.saturating_sub(self.alignment) as f64 / self.bytes as f64
    }
}

/// The lines at one end of a pass.
pub(super) struct Placement {
    /// What is read or written for each.
    pub line_bytes: f64,
    pub columns: bool,
    element_bytes: usize,
    /// The neighbours in memory: along the first loop for columns, and else along a line.
    neighbours: usize,
    /// Whether a row begins about where the one before it ends.
    packed: bool,
    /// The bytes of every other step, joined by a bitwise or.
    strides: usize,
}

impl Placement {
    /// At the input and at the output.
    pub fn of(pass: &Pass, precision: Precision) -> [Self; 2] {
        [&pass.from, &pass.to].map(|end| Self::new(pass, end, precision))
    }

    fn new(pass: &Pass, end: &End, precision: Precision) -> Self {
        let (order, axes, columns) = (pass.loop_order(), pass.strides(end), pass.is_columns(end));
        let mut steps: Vec<_> =
            order.iter().map(|&index| (pass.lines_along(index), end.loops[index].offset)).collect();
        steps.splice(if columns { 1..1 } else { 0..0 }, axes.iter().copied());
        let elements = match (end.limit, end.mirror) {
            (Some(limit), _) => (limit as f64 / end.element.position as f64).min(pass.length as f64),
            (_, Some(mirror)) if mirror.period == 1 => pass.length as f64 / 2.0,
            _ => pass.stored(end) as f64,
        };
        let numbers = pass.rows() * if end.layout == Layout::Real { 1 } else { 2 };
        let (bytes, (count, stride)) = (end.layout.width() * precision.bytes(), steps[0]);
        let side_by_side = columns && pass.paired_along(order[0]).is_some();
        // In place, a real row is padded by up to two numbers.
        let follows = |&(_, next): &(usize, usize)| next <= pass.stored(end) + 2;
        Self {
            line_bytes: elements * (numbers * precision.bytes()) as f64,
            columns,
            element_bytes: if side_by_side { 2 * bytes } else { bytes },
            neighbours: if stride == 1 { count } else { 1 },
            packed: !columns && axes.len() == 1 && steps.get(1).is_some_and(follows),
            strides: steps[1..].iter().fold(PAGE_BYTES, |all, &(_, stride)| all | (bytes * stride)),
        }
    }

    /// What a warp reaches with one instruction, and what a group reaches in all. The elements go
    /// straight to or from the butterflies of `stage`, unless they are `staged`.
    pub fn runs(&self, tiling: &Tiling, stage: Stage, staged: bool) -> [Run; 2] {
        let bytes = |elements: usize| elements.min(self.neighbours) * self.element_bytes;
        let run = |elements: usize| Run::new(bytes(elements), self.strides);
        if self.columns {
            return [run(tiling.lines.min(WARP)), run(tiling.lines)];
        }
        let row = run(self.neighbours);
        let group = if self.packed { Run::new(row.bytes * tiling.lines, PAGE_BYTES) } else { row };
        let warp = match staged {
            true if self.packed => Run::new(WARP * self.element_bytes, group.alignment),
            true => run(WARP),
            false => Run::new(
                bytes(tiling.items.min(stage.gather).min(WARP)),
                self.strides | (stage.gather * self.element_bytes),
            ),
        };
        [warp, group]
    }
}
