//! Passes values between the work-items of a group, through local memory and without bank conflicts.

use std::ops::Range;

use super::code::{Code, Index, Real, Truth, Value};
use super::tiling::{Tiling, WARP};

/// Local memory serves this much at once, if no two addresses fall in the same bank.
const BANK_ROW_BYTES: usize = 128;

/// How a group's work-items are numbered: so that neighbours touch neighbours in global memory.
#[derive(Clone, Debug)]
pub(super) struct ItemMapping {
    /// Whether neighbours work on neighbouring lines, instead of on neighbouring elements.
    across: bool,
    /// The name of the work-item's line within the group.
    pub line: String,
    /// The name of its number within that line.
    pub item: String,
}

impl ItemMapping {
    pub fn new(code: &mut Code, tiling: &Tiling, across: bool) -> Self {
        let fastest = if across { tiling.lines } else { tiling.items };
        let [slow, fast] =
            ["/", "%"].map(|sign| code.bind("int", format!("(uint)get_local_id(0) {sign} {fastest}")));
        if across { Self { across, line: fast, item: slow } } else { Self { across, line: slow, item: fast } }
    }

    /// An element of the work-item's own line.
    pub fn slot(&self, index: Index) -> Slot {
        Slot { line: self.line.clone(), index }
    }

    /// The line and number of the work-item with a local id.
    pub fn line_and_item(&self, tiling: &Tiling, id: usize) -> (usize, usize) {
        if self.across {
            (id % tiling.lines, id / tiling.lines)
        } else {
            (id / tiling.items, id % tiling.items)
        }
    }
}

/// An element of one of the group's lines.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// The name of the line's number within the group.
    pub line: String,
    pub index: Index,
}

/// Where an element of a line lies in local memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrangement {
    /// After each `period` elements, `gap` places stay empty.
    period: usize,
    gap: usize,
    element_pitch: usize,
    line_pitch: usize,
}

impl Arrangement {
    fn place(&self, line: usize, element: usize) -> usize {
        line * self.line_pitch + (element + element / self.period * self.gap) * self.element_pitch
    }

    /// The place of `slot`, if element `first` takes the first. The constant of the slot's index must
    /// not carry its variable into another period.
    fn expression(&self, code: &mut Code, slot: &Slot, first: usize) -> String {
        let Self { period, gap, element_pitch, line_pitch } = *self;
        let (line, variable) = (&slot.line, &slot.index.variable);
        let gaps =
            if gap == 0 { String::new() } else { format!(" + (int)((uint){variable} / {period}) * {gap}") };
        let base = format!("{line} * {line_pitch} + ({variable}{gaps}) * {element_pitch}");
        let constant = self.place(0, slot.index.constant) as isize - self.place(0, first) as isize;
        format!("{} + {constant}", code.shared_int(base))
    }
}

/// The line and element that the work-item with a local id touches first, on one side of an exchange.
pub(super) type Pattern<'a> = &'a dyn Fn(usize) -> (usize, usize);

/// A value to write, where, and by which work-items.
pub(super) type Offer = (Slot, Truth, Value);

/// As much of an exchange as local memory holds at once.
pub(super) struct Round {
    /// The elements of each line that this round passes on. If the [`Arrangement`] has gaps, the range
    /// must start at a multiple of its period, so that every round has them in the same places.
    pub elements: Range<usize>,
    pub offers: Vec<Offer>,
    pub wanted: Vec<Slot>,
}

/// The group's local memory.
pub(super) struct Exchanger<'a> {
    tiling: &'a Tiling,
    place_bytes: usize,
    capacity: usize,
    /// In place, the first barrier also keeps every read of global memory before any write.
    fence_global: bool,
    /// The places that have been used.
    places: usize,
    /// The barriers that have been written.
    pub barriers: usize,
}

impl<'a> Exchanger<'a> {
    pub fn new(tiling: &'a Tiling, real_bytes: usize, local_bytes: usize, in_place: bool) -> Self {
        let place_bytes = if tiling.by_parts { real_bytes } else { 2 * real_bytes };
        Self {
            tiling,
            place_bytes,
            capacity: local_bytes / place_bytes,
            fence_global: in_place,
            places: 0,
            barriers: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.places * self.place_bytes
    }

    /// The declaration that must precede the exchanges written so far.
    pub fn declaration(&self) -> String {
        let place = if self.tiling.by_parts { "real" } else { "real2" };
        if self.places == 0 {
            String::new()
        } else {
            format!("    __local {place} shared[{}];\n", self.places)
        }
    }

    /// The smallest of the arrangements with the fewest conflicts, found by trying them.
    fn arrange(&self, length: usize, period: usize, patterns: [Pattern<'_>; 2]) -> (Arrangement, usize) {
        let (lines, banks) = (self.tiling.lines, BANK_ROW_BYTES / self.place_bytes);
        let ids = 0..self.tiling.group_size().min(4 * WARP);
        let touched = patterns.map(|pattern| ids.clone().map(pattern).collect::<Vec<_>>());
        let cycles = |arrangement: &Arrangement| -> usize {
            let together = touched.iter().flat_map(|touched| touched.chunks(banks));
            together
                .map(|together| {
                    let mut load = [0; WARP];
                    together
                        .iter()
                        .for_each(|&(line, element)| load[arrangement.place(line, element) % banks] += 1);
                    load.into_iter().max().unwrap_or(0)
                })
                .sum()
        };
        let mut candidates = Vec::new();
        for gap in 0..if period < length { banks.min(period + 1) } else { 1 } {
            let padded = length + (length - 1) / period * gap;
            candidates.push(Arrangement { period, gap, element_pitch: lines, line_pitch: 1 });
            let pitches = (padded..padded + banks.min(padded)).filter(|_| lines > 1);
            candidates.extend(pitches.map(|line_pitch| Arrangement {
                period,
                gap,
                element_pitch: 1,
                line_pitch,
            }));
        }
        let sized =
            candidates.into_iter().map(|candidate| (candidate, candidate.place(lines - 1, length - 1) + 1));
        let fitting = sized.filter(|&(_, places)| places <= self.capacity);
        fitting
            .min_by_key(|(candidate, places)| (cycles(candidate), *places))
            .expect("a tiling fits without gaps")
    }

    /// In each round, writes the offers, waits for the group, and reads what is wanted. Gaps may
    /// follow each `period` elements.
    pub fn exchange(
        &mut self,
        code: &mut Code,
        period: usize,
        patterns: [Pattern<'_>; 2],
        rounds: &[Round],
    ) -> Vec<Value> {
        let length = rounds.iter().map(|round| round.elements.len()).max().unwrap_or(1);
        let arranged = self.arrange(length, period, patterns);
        if !self.tiling.by_parts {
            return self.pass_on(code, arranged, rounds, Value::packed, |code, place| code.unpack(place));
        }
        let parts: [fn(&Value) -> String; 2] = [|value| value.re.to_string(), |value| value.im.to_string()];
        let [re, im]: [Vec<Real>; 2] =
            parts.map(|part| self.pass_on(code, arranged, rounds, part, |code, place| code.real(place)));
        re.into_iter().zip(im).map(|(re, im)| Value { re, im }).collect()
    }

    fn barrier(&mut self, code: &mut Code, more_flags: &str) {
        code.line(format!("barrier(CLK_LOCAL_MEM_FENCE{more_flags});"));
        self.barriers += 1;
    }

    /// Exchanges one `part` of each value.
    fn pass_on<T>(
        &mut self,
        code: &mut Code,
        (arrangement, places): (Arrangement, usize),
        rounds: &[Round],
        part: fn(&Value) -> String,
        read: fn(&mut Code, String) -> T,
    ) -> Vec<T> {
        let mut values = Vec::new();
        for Round { elements, offers, wanted } in rounds {
            let mut place = |slot| format!("shared[{}]", arrangement.expression(code, slot, elements.start));
            let writes: Vec<_> =
                offers.iter().map(|(slot, when, value)| (place(slot), when, value)).collect();
            let reads: Vec<_> = wanted.iter().map(place).collect();
            if self.places > 0 {
                self.barrier(code, "");
            }
            self.places = self.places.max(places);
            for run in writes.chunk_by(|a, b| a.1 == b.1) {
                code.when(run[0].1, |code| {
                    run.iter().for_each(|(place, _, value)| code.line(format!("{place} = {};", part(value))));
                });
            }
            let global = if std::mem::take(&mut self.fence_global) { " | CLK_GLOBAL_MEM_FENCE" } else { "" };
            self.barrier(code, global);
            values.extend(reads.into_iter().map(|place| read(code, place)));
        }
        values
    }
}
