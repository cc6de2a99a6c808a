//! Moves short rows between global and local memory in the order of their addresses. Straight from
//! its butterflies, a warp would touch a few bytes in each of many rows.

use std::iter::repeat;

use super::super::access::Access;
use super::super::butterfly;
use super::super::code::{Index, Real, Truth, Value};
use super::super::exchange::{Offer, Round, Slot};
use super::super::pass::Kind;
use super::super::stage::{Stage, spread};
use super::{Held, Kernel};

/// An element that a work-item moves, whoever transforms it.
struct Moved {
    slot: Slot,
    /// False past the group's last element, which is then repeated.
    owned: Truth,
}

/// Where an element of a half spectrum lies in the whole one.
struct Unfolded {
    here: Slot,
    /// The element at minus its frequency along every axis.
    opposite: Slot,
    /// Whether the half spectrum has that one too, as it has at x = 0 and in the middle of x.
    is_edge: Truth,
    /// Its index in the half spectrum, if so.
    stored_opposite: Index,
}

impl<'a> Kernel<'a> {
    /// The work-item's share of the first `elements` of all the group's lines.
    fn share(&mut self, elements: usize) -> Vec<Moved> {
        let (size, total) = (self.tiling.group_size(), self.tiling.lines * elements);
        let id = self.code.shared_int("get_local_id(0)".into());
        let moved = |constant| {
            let number = Index { variable: id.clone(), range: size, constant };
            let owned = number.below(total);
            let number = owned.choose(&number.to_string(), &(total - 1).to_string());
            // A line that is known now is located once, and not for each element.
            let first = constant / elements;
            let [line, variable] = if first == (total.min(constant + size) - 1) / elements {
                [first.to_string(), self.code.shared_int(format!("{number} - {}", first * elements))]
            } else {
                ["/", "%"].map(|sign| self.code.shared_int(format!("(uint){number} {sign} {elements}")))
            };
            Moved { slot: Slot { line, index: Index { variable, range: elements, constant: 0 } }, owned }
        };
        (0..total).step_by(size).map(moved).collect()
    }

    /// Its share of `count` values of x in a half spectrum, which go from `first` in steps of `step`.
    fn share_of_half(&mut self, first: usize, step: usize, count: usize) -> Vec<Moved> {
        let (half, stored) = (self.pass.axes()[0] / 2 + 1, self.pass.stored(&self.pass.from));
        let mut share = self.share(stored / half * count);
        for Moved { slot: Slot { index, .. }, .. } in &mut share {
            let [row, x] = ["/", "%"].map(|sign| format!("(uint){} {sign} {count}", index.variable));
            let variable = self.code.bind("int", format!("{row} * {half} + {first} + {x} * {step}"));
            *index = Index { variable, range: stored, constant: 0 };
        }
        share
    }

    fn locate_moved(&mut self, writes: bool, moved: &Moved) -> (Access<'a>, Truth) {
        let (access, exists) = self.locate_line(writes, &moved.slot.line);
        (access, exists.and(&moved.owned))
    }

    /// Exchanges between the butterflies of `stage` and a share of `elements` a line, in either direction.
    fn exchange_with_share(&mut self, stage: Stage, elements: usize, round: Round) -> Vec<Value> {
        let (tiling, mapping) = (self.tiling, &self.mapping);
        let in_order = |id| (id / elements, id % elements);
        let by_butterfly = |id| {
            let (line, item) = mapping.line_and_item(tiling, id);
            (line, spread(item, stage.gather, stage.radix))
        };
        self.local.exchange(&mut self.code, stage.gather * stage.radix, [&in_order, &by_butterfly], &[round])
    }

    fn unfold(&mut self, Slot { line, index }: &Slot) -> Unfolded {
        let (axes, code) = (self.pass.axes(), &mut self.code);
        let (width, half) = (axes[0], axes[0] / 2 + 1);
        let [row, x] =
            ["/", "%"].map(|sign| code.bind("int", format!("(uint){} {sign} {half}", index.variable)));
        let (mut opposite_row, mut inner) = (String::from("0"), 1);
        for length in &axes[1..] {
            let k = code.bind("int", format!("(uint){row} / {inner} % {length}"));
            opposite_row += &format!(" + ({k} ? {length} - {k} : 0) * {inner}");
            inner *= length;
        }
        let row = if axes.len() > 1 { row } else { "0".into() };
        let mut at = |expression, range| Index { variable: code.bind("int", expression), range, constant: 0 };
        let mut slot = |expression: String| Slot { line: line.clone(), index: at(expression, width * inner) };
        Unfolded {
            here: slot(format!("{row} * {width} + {x}")),
            opposite: slot(format!("({opposite_row}) * {width} + ({x} ? {width} - {x} : 0)")),
            is_edge: Truth::When(format!("({x} == 0 || 2 * {x} == {width})")),
            stored_opposite: at(format!("({opposite_row}) * {half} + {x}"), index.range),
        }
    }

    /// The elements of the line that the work-item's share of two half spectra gives.
    fn offer_halves(&mut self) -> Vec<Offer> {
        let (width, has_several_axes) = (self.pass.axes()[0], !self.pass.inner.is_empty());
        // With several axes, an element on an edge is averaged with its opposite. Edges get a share of
        // their own, so that only they take twice the registers.
        let shares = if has_several_axes {
            let inside = self.share_of_half(1, 1, (width - 1) / 2);
            vec![
                (inside, Some(Truth::Never)),
                (self.share_of_half(0, width / 2, 2 - width % 2), Some(Truth::Always)),
            ]
        } else {
            vec![(self.share(width / 2 + 1), None)]
        };
        // All loads come first, so that they are in flight together.
        let mut loaded = Vec::new();
        for (moved, is_edge) in
            shares.into_iter().flat_map(|(share, is_edge)| share.into_iter().zip(repeat(is_edge)))
        {
            let ((source, _), mut unfolded) = (self.locate_moved(false, &moved), self.unfold(&moved.slot));
            unfolded.is_edge = is_edge.unwrap_or(unfolded.is_edge);
            let needs_opposite = if has_several_axes { &unfolded.is_edge } else { &Truth::Never };
            let rows = [0, 1].map(|row| {
                [(&moved.slot.index, &Truth::Always), (&unfolded.stored_opposite, needs_opposite)]
                    .map(|(index, wanted)| source.load(&mut self.code, row, index, wanted))
            });
            loaded.push((moved.owned, unfolded, rows));
        }
        let (code, mut offers) = (&mut self.code, Vec::new());
        for (owned, Unfolded { here, opposite, is_edge, .. }, rows) in loaded {
            // What is not Hermitian in one row's input would come out in the other row.
            let halves = rows.map(|[value, stored_opposite]| {
                let hermitian = if has_several_axes {
                    let sum = code.add(&value, &stored_opposite.conj());
                    code.scale(&sum, 0.5)
                } else {
                    Value { re: value.re.clone(), im: Real::default() }
                };
                code.select(&is_edge, &hermitian, &value)
            });
            let [value, mirrored] = butterfly::combine(code, &halves);
            offers.extend([(opposite, owned.and(&is_edge.not()), mirrored), (here, owned, value)]);
        }
        offers
    }

    pub(super) fn load_staged(&mut self, held: &mut [Held]) {
        let (pass, length) = (self.pass, self.pass.length);
        let halved = matches!(pass.kind, Kind::HalvesToReal(_));
        let elements = if halved { pass.stored(&pass.from) } else { length };
        let offers = if halved {
            self.offer_halves()
        } else {
            let share = self.share(length);
            let offer = |moved: Moved| {
                let (source, _) = self.locate_moved(false, &moved);
                let value = source.load(&mut self.code, 0, &moved.slot.index, &Truth::Always);
                (moved.slot, moved.owned, value)
            };
            share.into_iter().map(offer).collect()
        };
        // A convolution multiplies what lies past the line by zero, so any of its elements will do there.
        let mut clamped = |index: &Index| match index.below(length) {
            Truth::Always => index.clone(),
            _ => {
                let variable = self.code.shared_int(format!("min({index}, {})", length - 1));
                Index { variable, range: length, constant: 0 }
            }
        };
        let within = |held: &Held| held.index.constant < length;
        let wanted =
            held.iter().filter(|held| within(held)).map(|held| self.mapping.slot(clamped(&held.index)));
        let round = Round { elements: 0..length, offers, wanted: wanted.collect() };
        let values = self.exchange_with_share(self.tiling.stages[0], elements, round);
        held.iter_mut().filter(|held| within(held)).zip(values).for_each(|(held, value)| held.value = value);
    }

    pub(super) fn store_staged(&mut self, held: &[Held]) {
        let (pass, elements) = (self.pass, self.pass.stored(&self.pass.to));
        let rows = if matches!(pass.kind, Kind::RealToHalves(_)) { 2 } else { 1 };
        let needed = if rows == 2 { pass.length } else { elements };
        let offer = |Held { index, owned, value, .. }: &Held| {
            (self.mapping.slot(index.clone()), owned.and(&index.below(needed)), value.clone())
        };
        let offers = held.iter().map(offer).collect();
        let (share, mut wanted) = (self.share(elements), Vec::new());
        for Moved { slot, .. } in &share {
            if rows == 2 {
                let Unfolded { here, opposite, .. } = self.unfold(slot);
                wanted.extend([here, opposite]);
            } else {
                wanted.push(slot.clone());
            }
        }
        let values = self.exchange_with_share(
            self.tiling.last_stage(pass),
            elements,
            Round { elements: 0..needed, offers, wanted },
        );
        for (moved, values) in share.iter().zip(values.chunks(rows)) {
            let ((sink, exists), index) = (self.locate_moved(true, moved), &moved.slot.index);
            self.code.when(&exists, |code| {
                let values = match values {
                    [here, opposite] => butterfly::separate(code, here, opposite).to_vec(),
                    _ => values.to_vec(),
                };
                for (row, value) in values.iter().enumerate() {
                    sink.store(code, row, index, &Truth::Always, value);
                }
            });
        }
    }
}
