//! Kernels for GPUs: Stockham stages in registers, with exchanges through local memory between them.

use clproof_reference::fft::{Complex64, Precision, chirp, chirp_spectrum};

use super::access::{self, Access};
use super::code::{Body, Code, Index, Real, Truth, Value};
use super::exchange::{Exchanger, ItemMapping};
use super::pass::{Kind, Pass};
use super::shape::{SECTOR_BYTES, Shape};
use super::table::Table;
use super::{Target, butterfly};

pub(super) fn generate(pass: &Pass, precision: Precision, target: &Target, table: &mut Table) -> Body {
    let shape = &Shape::choose(pass, precision, target);
    let mut code = Code::new(precision, "real");
    access::prologue(&mut code, pass);
    let [reading, writing] =
        [&pass.from, &pass.to].map(|end| ItemMapping::new(&mut code, shape, pass.is_columns(end)));
    let local = Exchanger::new(shape, precision.bytes(), target.local_bytes, pass.is_in_place());
    let mut kernel = Kernel { pass, shape, table, code, local, mapping: reading, writing };
    kernel.body();
    Body {
        summary: format!(
            "{} lines a group, {} work-items a line, radices {:?}{}",
            shape.lines,
            shape.items,
            shape.radices,
            if shape.by_parts { ", exchanged by parts" } else { "" }
        ),
        group_size: shape.group_size(),
        lines_per_group: shape.lines,
        local_bytes: kernel.local.bytes(),
        text: kernel.local.declaration() + &kernel.code.finish(),
    }
}

/// An element of the line that a work-item holds.
#[derive(Clone)]
struct Held {
    index: Index,
    /// False in work-items that a stage leaves over. They repeat its last butterfly and write nothing.
    owned: Truth,
    value: Value,
}

/// The factors between passes, as products of one for an index's variable and one for its constant.
struct Twiddles {
    of_variable: usize,
    of_constant: usize,
    columns: usize,
}

impl Twiddles {
    fn apply(&self, code: &mut Code, value: &Value, index: &Index, column: &str) -> Value {
        let entry =
            |start: usize, row: &str| format!("{start} + (offset){row} * {} + {column}", self.columns);
        let low = entry(self.of_variable, &index.variable);
        let high = entry(self.of_constant, &(index.constant / index.range).to_string());
        let factor = code.unpack(format!("table[{low}]"));
        let factor = if index.constant == 0 { factor } else { code.multiply_by_entry(&factor, high) };
        code.multiply(value, &factor)
    }
}

struct Kernel<'a> {
    pass: &'a Pass,
    shape: &'a Shape,
    table: &'a mut Table,
    code: Code,
    local: Exchanger<'a>,
    /// The mapping now: it suits the input until the first exchange, and the output from then on.
    mapping: ItemMapping,
    writing: ItemMapping,
}

impl<'a> Kernel<'a> {
    fn body(&mut self) {
        let (pass, radices) = (self.pass, &self.shape.radices);
        let (source, exists) = self.locate(false);
        if radices.len() == 1 && pass.kind == Kind::Complex {
            self.code.when(&exists.not(), |code| code.line("return;"));
        }
        let mut held = self.elements(radices[0]);
        if let Kind::HalvesToReal(_) = pass.kind {
            self.load_halves(&source, &mut held);
        } else {
            for Held { index, value, .. } in &mut held {
                *value = source.load(&mut self.code, 0, index, &index.below(pass.length));
            }
        }
        if self.splits_sectors() {
            self.touch_output();
        }
        let held =
            if self.shape.length() == pass.length { self.stages(held, radices) } else { self.convolve(held) };
        let (sink, exists) = self.locate(true);
        if let Kind::RealToHalves(_) = pass.kind {
            return self.store_halves(&sink, &exists, &held);
        }
        let twiddles = if pass.kind == Kind::Complex { self.twiddles(&held, pass.length) } else { None };
        self.code.when(&exists, |code| {
            for Held { index, owned, value } in &held {
                code.when(&owned.and(&index.below(pass.length)), |code| {
                    let twiddled =
                        twiddles.as_ref().map(|twiddles| twiddles.apply(code, value, index, &sink.column));
                    sink.store(code, 0, index, &Truth::Always, twiddled.as_ref().unwrap_or(value));
                });
            }
        });
    }

    /// Whether runs of columns are stored that begin in the middle of a sector which was not read.
    /// Mirrored runs always do, if the others do not.
    fn splits_sectors(&self) -> bool {
        let (pass, to) = (self.pass, &self.pass.to);
        let sector = SECTOR_BYTES / (to.layout.width() * self.code.precision.bytes());
        let outer = pass.loop_order().into_iter().skip(1).map(|index| to.loops[index].offset);
        let aligned = pass.rotated_loop().is_some()
            || outer.chain([to.element.offset]).all(|stride| stride.is_multiple_of(sector));
        pass.is_columns(to)
            && !pass.is_in_place()
            && self.shape.lines > 1
            && (to.mirror.is_some() || !aligned)
    }

    /// A GPU stalls on a store to part of a sector that its cache does not hold, so the first line
    /// of each group fetches those sectors while the transform runs.
    fn touch_output(&mut self) {
        let (shape, reading) = (self.shape, std::mem::replace(&mut self.mapping, self.writing.clone()));
        let last = if shape.length() == self.pass.length { shape.radices.len() - 1 } else { 0 };
        let (sink, exists) = self.locate(true);
        let first = exists.and(&Truth::When(format!("{} == 0", self.mapping.line)));
        let halved = matches!(self.pass.kind, Kind::RealToHalves(_));
        let stored = if halved { self.pass.length / 2 + 1 } else { self.pass.length };
        for Held { index, owned, .. } in self.elements(shape.radices[last]) {
            sink.touch(&mut self.code, &index, &first.and(&owned).and(&index.below(stored)));
        }
        self.mapping = reading;
    }

    /// The work-item's line, and whether it exists. Work-items past the last line repeat that one.
    fn locate(&mut self, writes: bool) -> (Access<'a>, Truth) {
        let (lines, per_group) = (self.pass.lines(), self.shape.lines);
        let line = self
            .code
            .bind("offset", format!("(offset)get_group_id(0) * {per_group} + {}", self.mapping.line));
        let number = Index { variable: line.clone(), range: lines.next_multiple_of(per_group), constant: 0 };
        let exists = number.below(lines);
        let line = exists.choose(&line, &(lines - 1).to_string());
        (Access::new(&mut self.code, self.pass, writes, &line), exists)
    }

    /// The inputs of the work-item's butterflies in a stage, one butterfly after another. After the
    /// last stage the outputs have the same indices.
    fn elements(&mut self, radix: usize) -> Vec<Held> {
        let (range, items) = (self.shape.length() / radix, self.shape.items);
        let mut held = Vec::new();
        for turn in 0..self.shape.turns(radix) {
            let butterfly =
                Index { variable: self.mapping.item.clone(), range: items, constant: turn * items };
            let owned = butterfly.below(range);
            let variable =
                self.code.shared_int(owned.choose(&butterfly.to_string(), &(range - 1).to_string()));
            held.extend((0..radix).map(|input| Held {
                index: Index { variable: variable.clone(), range, constant: input * range },
                owned: owned.clone(),
                value: Value::default(),
            }));
        }
        held
    }

    fn stages(&mut self, mut held: Vec<Held>, radices: &[usize]) -> Vec<Held> {
        let mut done = 1;
        for (stage, &radix) in radices.iter().enumerate() {
            for butterfly in held.chunks_mut(radix) {
                let mut inputs: Vec<_> = butterfly.iter().map(|held| held.value.clone()).collect();
                if done > 1 {
                    let start = self.table.stage(done, radix);
                    let k = self.code.shared_int(format!("(uint){} % {done}", butterfly[0].index.variable));
                    for (input, row) in inputs[1..].iter_mut().zip(0..) {
                        *input = self.code.multiply_by_entry(input, format!("{k} + {}", start + row * done));
                    }
                }
                let outputs = butterfly::transform(&mut self.code, &inputs);
                butterfly.iter_mut().zip(outputs).for_each(|(held, output)| held.value = output);
            }
            if let Some(&next) = radices.get(stage + 1) {
                held = self.reorder(&held, done, radix, next);
            }
            done *= radix;
        }
        held
    }

    /// Stockham's permutation: output i of butterfly b becomes element i * done + b % done of the
    /// (b / done)-th transform of length done * radix.
    fn reorder(&mut self, held: &[Held], done: usize, radix: usize, next: usize) -> Vec<Held> {
        let (period, mut offers) = (done * radix, Vec::new());
        for butterfly in held.chunks(radix) {
            let b = &butterfly[0].index.variable;
            let variable =
                self.code.shared_int(format!("(uint){b} / {done} * {period} + (uint){b} % {done}"));
            offers.extend(butterfly.iter().enumerate().map(|(output, held)| {
                let index =
                    Index { variable: variable.clone(), range: self.shape.length(), constant: output * done };
                (index, held.owned.clone(), held.value.clone())
            }));
        }
        let writers = std::mem::replace(&mut self.mapping, self.writing.clone());
        let mut held = self.elements(next);
        let wanted: Vec<_> = held.iter().map(|held| held.index.clone()).collect();
        let written = |b: usize| b / done * period + b % done;
        let patterns = [(&writers, &written as _), (&self.mapping, &std::convert::identity as _)];
        let values = self.local.exchange(&mut self.code, period, patterns, &offers, &wanted);
        held.iter_mut().zip(values).for_each(|(held, value)| held.value = value);
        held
    }

    /// Bluestein's algorithm. With the radices reversed, the second transform starts with the very
    /// elements that the first leaves in each work-item.
    fn convolve(&mut self, mut held: Vec<Held>) -> Vec<Held> {
        let (length, padded, radices) = (self.pass.length, self.shape.length(), &self.shape.radices);
        let chirp = self.table.add(chirp(length).into_iter().chain(vec![Complex64::ZERO; padded - length]));
        let spectrum = self.table.add(chirp_spectrum(length, padded));
        let weigh = |code: &mut Code, held: &mut [Held], start: usize, conjugate: [bool; 2]| {
            for Held { index, value, .. } in held {
                let product =
                    code.multiply_by_entry(&value.conj_if(conjugate[0]), format!("{index} + {start}"));
                *value = product.conj_if(conjugate[1]);
            }
        };
        weigh(&mut self.code, &mut held, chirp, [false, false]);
        let mut held = self.stages(held, radices);
        weigh(&mut self.code, &mut held, spectrum, [false, true]);
        let mut held = self.stages(held, &radices.iter().rev().copied().collect::<Vec<_>>());
        held.retain(|held| held.index.constant < length);
        weigh(&mut self.code, &mut held, chirp, [true, false]);
        held
    }

    /// The pass's twiddles, if it has any, for the first `elements` of a line held as `held` is.
    fn twiddles(&mut self, held: &[Held], elements: usize) -> Option<Twiddles> {
        let (order, range, columns) = (self.pass.twiddle?, held[0].index.range, *self.pass.counts.last()?);
        let of_variable = self.table.powers(order, 0..range, columns);
        let of_constant = self.table.powers(order, (0..elements).step_by(range), columns);
        Some(Twiddles { of_variable, of_constant, columns })
    }

    /// Exchanges elements between the two halves of the line, which one side walks backwards.
    fn reflect(&mut self, offers: &[(Index, Truth, Value)], wanted: &[Index]) -> Vec<Value> {
        let (length, mapping) = (self.shape.length(), &self.mapping);
        let patterns = [(mapping, &std::convert::identity as _), (mapping, &(|item| length - 1 - item) as _)];
        self.local.exchange(&mut self.code, length, patterns, offers, wanted)
    }

    /// The element opposite `index`; for element 0 and for those past the middle, a harmless one.
    fn opposite(&mut self, index: &Index) -> Index {
        let (length, last) = (self.pass.length, index.range - 1);
        if index.constant > 0 && index.below(length / 2 + 1) == Truth::Always {
            let variable = self.code.shared_int(format!("{last} - {}", index.variable));
            return Index { variable, range: index.range, constant: length - index.constant - last };
        }
        let variable =
            self.code.shared_int(format!("clamp({length} - {index}, {}, {})", length / 2, length - 1));
        Index { variable, range: length, constant: 0 }
    }

    /// Whether `index` is neither 0 nor the middle, the elements that are their own opposites.
    fn has_opposite(&self, index: &Index) -> Truth {
        index.below(1).not().and(&index.below(self.pass.length.div_ceil(2)))
    }

    fn load_halves(&mut self, source: &Access<'_>, held: &mut [Held]) {
        let (length, half) = (self.pass.length, self.pass.length / 2 + 1);
        let twiddles = self.twiddles(held, half);
        let mut offers = Vec::new();
        // All loads come first, so that they are in flight together.
        let lower: Vec<_> = held.iter_mut().filter(|held| held.index.constant < half).collect();
        let mut load =
            |index: &Index| [0, 1].map(|row| source.load(&mut self.code, row, index, &index.below(half)));
        let loaded: Vec<_> = lower.iter().map(|held| load(&held.index)).collect();
        for (Held { index, owned, value }, loaded) in lower.into_iter().zip(loaded) {
            let has_opposite = self.has_opposite(index);
            let halves = [0, 1].map(|row| {
                let (code, mut value) = (&mut self.code, loaded[row].clone());
                if let Some(twiddles) = &twiddles {
                    value = twiddles.apply(code, &value, index, &source.column_of(row));
                }
                code.select(&has_opposite, &value, &Value { re: value.re.clone(), im: Real::default() })
            });
            let [here, opposite] = butterfly::combine(&mut self.code, &halves);
            offers.push((self.opposite(index), owned.and(&has_opposite), opposite));
            *value = here;
        }
        let reflected = |index: &Index| index.below(half).not().and(&index.below(length));
        let mut upper: Vec<_> =
            held.iter_mut().filter(|held| reflected(&held.index) != Truth::Never).collect();
        let mut within_upper_half = |index: &Index| match reflected(index) {
            Truth::When(_) if half < length => {
                let variable = self.code.shared_int(format!("clamp({index}, {half}, {})", length - 1));
                Index { variable, range: length, constant: 0 }
            }
            _ => index.clone(),
        };
        let wanted: Vec<_> = upper.iter().map(|held| within_upper_half(&held.index)).collect();
        for (held, value) in upper.iter_mut().zip(self.reflect(&offers, &wanted)) {
            held.value = self.code.select(&reflected(&held.index), &value, &held.value);
        }
    }

    fn store_halves(&mut self, sink: &Access<'_>, exists: &Truth, held: &[Held]) {
        let (length, half) = (self.pass.length, self.pass.length / 2 + 1);
        let twiddles = self.twiddles(held, half);
        let upper = held.iter().filter(|held| held.index.below(length / 2) != Truth::Always);
        let offers: Vec<_> =
            upper.map(|held| (held.index.clone(), held.owned.clone(), held.value.clone())).collect();
        let lower: Vec<_> = held.iter().filter(|held| held.index.constant < half).collect();
        let wanted: Vec<_> = lower.iter().map(|held| self.opposite(&held.index)).collect();
        let opposites = self.reflect(&offers, &wanted);
        self.code.when(exists, |code| {
            for (Held { index, owned, value }, opposite) in lower.into_iter().zip(opposites) {
                code.when(&owned.and(&index.below(half)), |code| {
                    let opposite = code.select(&index.below(1), value, &opposite);
                    for (row, mut value) in
                        butterfly::separate(code, value, &opposite).into_iter().enumerate()
                    {
                        if let Some(twiddles) = &twiddles {
                            value = twiddles.apply(code, &value, index, &sink.column_of(row));
                        }
                        sink.store(code, row, index, &Truth::Always, &value);
                    }
                });
            }
        });
    }
}
