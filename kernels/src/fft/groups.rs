//! Kernels for GPUs: Stockham stages in registers, with exchanges through local memory between them.

mod halves;
mod staging;

use clproof_reference::fft::{Complex64, Precision, chirp};

use super::access::{self, Access};
use super::code::{Body, Code, Index, Truth, Value};
use super::exchange::{Exchanger, ItemMapping, Round};
use super::pass::{Kind, Pass};
use super::stage::{Stage, spread};
use super::table::{Factors, Table};
use super::tiling::{SECTOR_BYTES, Tiling};
use super::{Target, butterfly};

pub(super) fn generate(
    pass: &Pass,
    tiling: &Tiling,
    precision: Precision,
    target: &Target,
    table: &mut Table,
) -> Body {
    assert!(tiling.is_race_free(pass), "work-items share a line without a barrier: {tiling}");
    let mut code = Code::new(precision, "real");
    access::prologue(&mut code, pass, table);
    let [reading, writing] =
        [(&pass.from, tiling.staged[0]), (&pass.to, tiling.staged[1])].map(|(end, staged)| {
            ItemMapping::new(
                &mut code,
                tiling,
                if staged { tiling.lines >= tiling.items } else { pass.is_columns(end) },
            )
        });
    let local = Exchanger::new(tiling, precision.bytes(), target.local_bytes, pass.is_in_place());
    let mut kernel = Kernel { pass, tiling, table, code, local, mapping: reading, writing };
    kernel.body();
    Body {
        summary: tiling.to_string(),
        convolves: tiling.convolves(pass),
        barriers: kernel.local.barriers,
        group_size: tiling.group_size(),
        lines_per_group: tiling.lines,
        local_bytes: kernel.local.bytes(),
        text: kernel.local.declaration() + &kernel.code.finish(),
    }
}

/// An element of the line that a work-item holds.
#[derive(Clone)]
struct Held {
    index: Index,
    /// The butterfly of the stage that it belongs to.
    butterfly: Index,
    /// False in work-items that a stage leaves over. They repeat its last butterfly and write nothing.
    owned: Truth,
    value: Value,
}

/// The factors between passes, as products of one for an index's variable and one for its constant.
struct Twiddles {
    of_variable: usize,
    of_constant: usize,
    /// From one row and from one column of `of_variable` to the next.
    pitches: [usize; 2],
    columns: usize,
    /// The elements of a line's inner axes, which share a factor.
    inner: usize,
}

impl Twiddles {
    fn apply(&self, code: &mut Code, value: &Value, index: &Index, column: &str) -> Value {
        let (row, [down, across]) = (format!("((uint){} / {})", index.variable, self.inner), self.pitches);
        let low = format!("{} + (offset){row} * {down} + {column} * {across}", self.of_variable);
        let high = format!("{} + {column}", self.of_constant + index.constant / index.range * self.columns);
        let factor = code.unpack(format!("table[{low}]"));
        let factor = if index.constant == 0 { factor } else { code.multiply_by_entry(&factor, high) };
        code.multiply(value, &factor)
    }
}

struct Kernel<'a> {
    pass: &'a Pass,
    tiling: &'a Tiling,
    table: &'a mut Table,
    code: Code,
    local: Exchanger<'a>,
    /// The mapping now: it suits the input until the first exchange, and the output from then on.
    mapping: ItemMapping,
    writing: ItemMapping,
}

impl<'a> Kernel<'a> {
    fn body(&mut self) {
        let (pass, tiling) = (self.pass, self.tiling);
        let mut held = self.elements(tiling.stages[0]);
        if tiling.staged[0] {
            self.load_staged(&mut held);
        } else {
            self.load(&mut held);
        }
        if self.splits_sectors() {
            self.touch_output();
        }
        let held = match pass.filter {
            Some(factors) => self.filter(held, factors, true),
            None if tiling.length() == pass.length => self.stages(held, &tiling.stages),
            None => self.convolve(held),
        };
        if tiling.staged[1] { self.store_staged(&held) } else { self.store(&held) }
    }

    fn load(&mut self, held: &mut [Held]) {
        let (source, exists) = self.locate(false);
        if !self.tiling.exchanges(self.pass) {
            self.code.when(&exists.not(), |code| code.line("return;"));
        }
        if let Kind::HalvesToReal(_) = self.pass.kind {
            return self.load_halves(&source, held);
        }
        for Held { index, value, .. } in held {
            *value = source.load(&mut self.code, 0, index, &index.below(self.pass.length));
        }
    }

    fn store(&mut self, held: &[Held]) {
        let (pass, (sink, exists)) = (self.pass, self.locate(true));
        if let Kind::RealToHalves(_) = pass.kind {
            return self.store_halves(&sink, &exists, held);
        }
        let twiddles = if pass.kind == Kind::Complex { self.twiddles(held, pass.length) } else { None };
        self.code.when(&exists, |code| {
            for Held { index, owned, value, .. } in held {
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
            || outer
                .chain(to.inner.iter().copied())
                .chain([to.element.offset])
                .all(|stride| stride.is_multiple_of(sector));
        pass.is_columns(to)
            && !pass.is_in_place()
            && self.tiling.lines > 1
            && (to.mirror.is_some() || !aligned)
    }

    /// A GPU stalls on a store to part of a sector that its cache does not hold, so the first line
    /// of each group fetches those sectors while the transform runs.
    fn touch_output(&mut self) {
        let (tiling, reading) = (self.tiling, std::mem::replace(&mut self.mapping, self.writing.clone()));
        let (sink, exists) = self.locate(true);
        let first = exists.and(&Truth::When(format!("{} == 0", self.mapping.line)));
        let halved = matches!(self.pass.kind, Kind::RealToHalves(_));
        let stored = if halved { self.pass.length / 2 + 1 } else { self.pass.length };
        for Held { index, owned, .. } in self.elements(tiling.last_stage(self.pass)) {
            sink.touch(&mut self.code, &index, &first.and(&owned).and(&index.below(stored)));
        }
        self.mapping = reading;
    }

    /// The work-item's line, and whether it exists.
    fn locate(&mut self, writes: bool) -> (Access<'a>, Truth) {
        self.locate_line(writes, &self.mapping.line.clone())
    }

    /// One of the group's lines, and whether it exists. Those past the pass's last line repeat that one.
    fn locate_line(&mut self, writes: bool, in_group: &str) -> (Access<'a>, Truth) {
        let (lines, per_group) = (self.pass.lines(), self.tiling.lines);
        let line = self.code.bind("offset", format!("(offset)get_group_id(0) * {per_group} + {in_group}"));
        let number = Index { variable: line.clone(), range: lines.next_multiple_of(per_group), constant: 0 };
        let exists = number.below(lines);
        let line = exists.choose(&line, &(lines - 1).to_string());
        (Access::new(&mut self.code, self.pass, writes, &line), exists)
    }

    /// The inputs of the work-item's butterflies in a stage, one butterfly after another. After the
    /// last stage the outputs have the same indices.
    fn elements(&mut self, stage: Stage) -> Vec<Held> {
        let (butterflies, items) = (self.tiling.length() / stage.radix, self.tiling.items);
        let mut held = Vec::new();
        for number in 0..self.tiling.butterflies_per_item(stage.radix) {
            let butterfly =
                Index { variable: self.mapping.item.clone(), range: items, constant: number * items };
            let owned = butterfly.below(butterflies);
            let first = self.first_element(&butterfly, stage.gather, stage.radix);
            held.extend((0..stage.radix).map(|input| Held {
                index: Index { constant: input * stage.gather, ..first.clone() },
                butterfly: butterfly.clone(),
                owned: owned.clone(),
                value: Value::default(),
            }));
        }
        held
    }

    /// [`spread`] in OpenCL C. Butterflies past a stage's last stand for that one.
    fn first_element(&mut self, butterfly: &Index, distance: usize, radix: usize) -> Index {
        let last = self.tiling.length() / radix - 1;
        let b =
            self.code.shared_int(butterfly.below(last + 1).choose(&butterfly.to_string(), &last.to_string()));
        let variable = if distance > last {
            b
        } else {
            self.code
                .shared_int(format!("(uint){b} / {distance} * {} + (uint){b} % {distance}", distance * radix))
        };
        Index { variable, range: spread(last, distance, radix) + 1, constant: 0 }
    }

    fn stages(&mut self, mut held: Vec<Held>, stages: &[Stage]) -> Vec<Held> {
        for (number, &stage) in stages.iter().enumerate() {
            let Stage { radix, done, inner, .. } = stage;
            for butterfly in held.chunks_mut(radix) {
                let mut inputs: Vec<_> = butterfly.iter().map(|held| held.value.clone()).collect();
                if done > 1 {
                    let start = self.table.stage(done, radix);
                    let first = &butterfly[0].index.variable;
                    let k = self.code.shared_int(format!("(uint){first} / {inner} % {done}"));
                    for (input, row) in inputs[1..].iter_mut().zip(0..) {
                        *input = self.code.multiply_by_entry(input, format!("{k} + {}", start + row * done));
                    }
                }
                let outputs = butterfly::transform(&mut self.code, &inputs);
                butterfly.iter_mut().zip(outputs).for_each(|(held, output)| held.value = output);
            }
            if let Some(&next) = stages.get(number + 1) {
                held = self.reorder(&held, stage, next);
            }
        }
        held
    }

    /// Takes the outputs of `stage` to the work-items that need them in the `next`.
    fn reorder(&mut self, outputs: &[Held], stage: Stage, next: Stage) -> Vec<Held> {
        let (tiling, radix, scatter) = (self.tiling, stage.radix, stage.scatter());
        let writers = std::mem::replace(&mut self.mapping, self.writing.clone());
        let mut held = self.elements(next);
        let mut rounds = Vec::new();
        for elements in next.windows(tiling.length(), tiling.rounds) {
            let mut offers = Vec::new();
            for outputs in outputs.chunks(radix) {
                // A window holds whole transforms of the stage, so a butterfly's outputs stay together.
                let butterfly = &outputs[0].butterfly;
                let within =
                    butterfly.below(elements.start / radix).not().and(&butterfly.below(elements.end / radix));
                let first = self.first_element(butterfly, scatter, radix);
                offers.extend(outputs.iter().enumerate().map(|(output, held)| {
                    let index = Index { constant: output * scatter, ..first.clone() };
                    (writers.slot(index), within.clone(), held.value.clone())
                }));
            }
            let inputs = held.iter().filter(|held| elements.contains(&held.index.constant));
            let wanted = inputs.map(|held| self.mapping.slot(held.index.clone())).collect();
            rounds.push(Round { elements, offers, wanted });
        }
        let [written, read] = [(&writers, scatter, radix), (&self.mapping, next.gather, next.radix)].map(
            |(mapping, distance, radix)| {
                move |id| {
                    let (line, item) = mapping.line_and_item(tiling, id);
                    (line, spread(item, distance, radix))
                }
            },
        );
        let period = (scatter * radix).min(next.gather * next.radix);
        let mut values = self.local.exchange(&mut self.code, period, [&written, &read], &rounds).into_iter();
        for round in &rounds {
            let inputs = held.iter_mut().filter(|held| round.elements.contains(&held.index.constant));
            inputs.zip(&mut values).for_each(|(held, value)| held.value = value);
        }
        held
    }

    /// Multiplies each element by its entry in the table, from `start` on. `conjugate` says whether
    /// to conjugate it before, and whether after.
    fn multiply_by_table(&mut self, held: &mut [Held], start: &str, conjugate: [bool; 2]) {
        for Held { index, value, .. } in held {
            let product =
                self.code.multiply_by_entry(&value.conj_if(conjugate[0]), format!("{index} + {start}"));
            *value = product.conj_if(conjugate[1]);
        }
    }

    /// A transform, a product and a transform of its conjugate. With the radices reversed, the second
    /// starts with the very elements that the first leaves in each work-item.
    fn filter(&mut self, held: Vec<Held>, factors: Factors, by_rows: bool) -> Vec<Held> {
        let tiling = self.tiling;
        let mut held = self.stages(held, &tiling.stages);
        let mut start = self.table.find(factors).to_string();
        if by_rows {
            let (sink, _) = self.locate(true);
            start = self.code.bind("offset", format!("{start} + {} * {}", sink.column, tiling.length()));
        }
        self.multiply_by_table(&mut held, &start, [false, true]);
        let reversed: Vec<_> = tiling.stages.iter().rev().map(|stage| stage.radix).collect();
        self.stages(held, &Stage::sequence(&[&reversed]))
    }

    /// Bluestein's algorithm.
    fn convolve(&mut self, mut held: Vec<Held>) -> Vec<Held> {
        let (length, padded) = (self.pass.length, self.tiling.length());
        let chirp = self.table.add(chirp(length).into_iter().chain(vec![Complex64::ZERO; padded - length]));
        self.multiply_by_table(&mut held, &chirp.to_string(), [false, false]);
        let mut held = self.filter(held, Factors::Spectrum { length, padded, rows: 1 }, false);
        held.retain(|held| held.index.constant < length);
        self.multiply_by_table(&mut held, &chirp.to_string(), [true, false]);
        held
    }

    /// The pass's twiddles, if it has any, for the first `elements` of a line held as `held` is.
    fn twiddles(&mut self, held: &[Held], elements: usize) -> Option<Twiddles> {
        let (pass, inner) = (self.pass, self.pass.inner.iter().product());
        let (order, range, columns) = (pass.twiddle?, held[0].index.range / inner, *pass.counts.last()?);
        // Neighbouring work-items read neighbouring entries.
        let (of_variable, pitches) = if pass.is_columns(&pass.to) {
            (self.table.powers(order, 0..range, columns), [columns, 1])
        } else {
            (self.table.powers(order, 0..columns, range), [1, range])
        };
        let of_constant = self.table.powers(order, (0..elements / inner).step_by(range), columns);
        Some(Twiddles { of_variable, of_constant, pitches, columns, inner })
    }
}
