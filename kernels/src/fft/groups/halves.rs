//! Splits the spectrum of a line into those of its two real rows, and joins them again.

use super::super::access::Access;
use super::super::butterfly;
use super::super::code::{Index, Real, Truth, Value};
use super::super::exchange::Round;
use super::{Held, Kernel};

impl Kernel<'_> {
    /// Exchanges elements between the two halves of the line, which one side walks backwards.
    fn reflect(&mut self, offers: Vec<(Index, Truth, Value)>, wanted: Vec<Index>) -> Vec<Value> {
        let (length, tiling, mapping) = (self.pass.length, self.tiling, &self.mapping);
        let offers =
            offers.into_iter().map(|(index, when, value)| (mapping.slot(index), when, value)).collect();
        let wanted = wanted.into_iter().map(|index| mapping.slot(index)).collect();
        let forwards = |id| mapping.line_and_item(tiling, id);
        let backwards = |id| (forwards(id).0, tiling.length() - 1 - forwards(id).1);
        let round = Round { elements: length / 2..length, offers, wanted };
        self.local.exchange(&mut self.code, length, [&forwards, &backwards], &[round])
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

    pub(super) fn load_halves(&mut self, source: &Access<'_>, held: &mut [Held]) {
        let (length, half) = (self.pass.length, self.pass.length / 2 + 1);
        let twiddles = self.twiddles(held, half);
        let mut offers = Vec::new();
        // All loads come first, so that they are in flight together.
        let lower: Vec<_> = held.iter_mut().filter(|held| held.index.constant < half).collect();
        let mut load =
            |index: &Index| [0, 1].map(|row| source.load(&mut self.code, row, index, &index.below(half)));
        let loaded: Vec<_> = lower.iter().map(|held| load(&held.index)).collect();
        for (Held { index, owned, value, .. }, loaded) in lower.into_iter().zip(loaded) {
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
        for (held, value) in upper.iter_mut().zip(self.reflect(offers, wanted)) {
            held.value = self.code.select(&reflected(&held.index), &value, &held.value);
        }
    }

    pub(super) fn store_halves(&mut self, sink: &Access<'_>, exists: &Truth, held: &[Held]) {
        let (length, half) = (self.pass.length, self.pass.length / 2 + 1);
        let twiddles = self.twiddles(held, half);
        let offer = |Held { index, owned, value, .. }: &Held| {
            let upper = index.below(length / 2).not().and(&index.below(length));
            (upper != Truth::Never).then(|| (index.clone(), owned.and(&upper), value.clone()))
        };
        let offers = held.iter().filter_map(offer).collect();
        let lower: Vec<_> = held.iter().filter(|held| held.index.constant < half).collect();
        let wanted: Vec<_> = lower.iter().map(|held| self.opposite(&held.index)).collect();
        let opposites = self.reflect(offers, wanted);
        self.code.when(exists, |code| {
            for (Held { index, owned, value, .. }, opposite) in lower.into_iter().zip(opposites) {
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
