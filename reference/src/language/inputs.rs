//! The rows of arguments that an operation is tried on.

use super::operation::nearest_row;
use super::values::KINDS;
use super::{NAMES, Operation, Rng, Rows, Scalar};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// How the rows of a block are drawn. A block keeps to one way, since vector code often takes a
/// short path only when all its components allow it.
enum Way {
    /// Each value of a row is of the kind given for its place.
    Kinds(Vec<usize>),
    /// Any kind of value beside any other, and special values too.
    Mixed,
    /// Later arguments equal the first, its negative or a neighbour.
    Related(usize),
    Focused,
}

impl Operation {
    /// `count` rows, a multiple of [`Rows::BLOCK`]: its cases, every combination of as many special
    /// values as fit, landmarks, and random values. Where every input fits, every input is there.
    pub fn rows(&self, count: usize, rng: &mut Rng) -> Rows {
        let types = self.slots();
        let specials: Vec<_> = types.iter().map(|scalar| scalar.specials()).collect();
        let mut values = [self.cases.concat(), self.listed.concat()].concat();
        for row in listed(&types, &specials, count, rng).chunks(types.len()) {
            values.extend(if self.allows(row) { row } else { &[] });
        }
        let mut row = Vec::new();
        while values.len() < count * types.len() {
            let way = self.way(types.len(), rng);
            for _ in 0..Rows::BLOCK {
                self.draw(&way, &types, &specials, &mut row, rng);
                values.extend(if self.allows(&row) { &row[..] } else { &[] });
            }
        }
        values.truncate(count * types.len());
        Rows::new(types.len(), values)
    }

    /// Everyday values of like magnitude, with ties and both signs, which tell a function from its relatives.
    pub fn ordinary_rows(&self) -> Vec<Vec<u64>> {
        const VALUES: [[f64; 3]; 3] = [[5.0, 3.0, 7.0], [-7.5, 2.0, 0.25], [0.625, -1.75, -3.0]];
        let types = self.slots();
        let row = |values: &[f64; 3]| nearest_row(&types, &values.repeat(types.len()));
        VALUES.iter().map(row).filter(|row| self.allows(row)).collect()
    }

    /// Rows to write as literals: special values and random ones in turn.
    pub fn literal_rows(&self, count: usize, rng: &mut Rng) -> Rows {
        let types = self.slots();
        let specials: Vec<_> = types.iter().map(|scalar| scalar.specials()).collect();
        let (mut values, mut row) = (Vec::new(), Vec::new());
        while values.len() < count * types.len() {
            let kind = match values.len() / types.len() % 4 {
                0 => Some(2),
                2 => Some(rng.random_range(0..KINDS)),
                _ => None,
            };
            row.clear();
            row.extend(types.iter().zip(&specials).map(|(scalar, specials)| match kind {
                Some(kind) => scalar.draw(kind, rng),
                // The earlier ones are more likely.
                None => specials[rng.random_range(0..specials.len()).min(rng.random_range(0..24))],
            }));
            while !self.allows(&row) || (self.literals_apart)(&row) {
                let way = self.way(types.len(), rng);
                self.draw(&way, &types, &specials, &mut row, rng);
            }
            values.extend(&row);
        }
        Rows::new(types.len(), values)
    }

    /// `rows` with the arguments named in `scalars` the same throughout each vector of `width` rows.
    pub fn sharing(&self, rows: &Rows, width: usize, scalars: &str) -> Rows {
        let shared = (0..self.arguments.len()).filter(|&argument| scalars.contains(NAMES[argument]));
        let places: Vec<_> = shared.flat_map(|argument| self.place(argument)).collect();
        let mut values = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            let (first, start) = (rows.row(at - at % width), values.len());
            values.extend(row);
            places.iter().for_each(|&place| values[start + place] = first[place]);
            if !self.allows(&values[start..]) {
                values[start..].copy_from_slice(first);
            }
        }
        Rows::new(rows.row(0).len(), values)
    }

    /// `rows` with one argument fixed, in whole blocks, unless no row may then be tried.
    pub fn fixing(&self, rows: &Rows, argument: usize, fixed: &[u64]) -> Option<Rows> {
        let (place, stride) = (self.place(argument), rows.row(0).len());
        let mut values = Vec::new();
        for row in rows.iter() {
            let start = values.len();
            values.extend(row);
            values[start..][place.clone()].copy_from_slice(fixed);
            if !self.allows(&values[start..]) {
                values.truncate(start);
            }
        }
        let length = values.len().next_multiple_of(Rows::BLOCK * stride);
        (length > 0).then(|| Rows::new(stride, values.into_iter().cycle().take(length).collect()))
    }

    fn way(&self, slots: usize, rng: &mut Rng) -> Way {
        let kind = rng.random_range(0..KINDS);
        match rng.random_range(0..10) {
            0..3 if self.focus.is_some() => Way::Focused,
            3 => Way::Mixed,
            4 if slots > 1 => Way::Related(kind),
            5..7 => Way::Kinds((0..slots).map(|_| rng.random_range(0..KINDS)).collect()),
            _ => Way::Kinds(vec![kind; slots]),
        }
    }

    fn draw(&self, way: &Way, types: &[Scalar], specials: &[Vec<u64>], row: &mut Vec<u64>, rng: &mut Rng) {
        row.clear();
        if let (Way::Focused, Some(focus)) = (way, &self.focus) {
            return row.extend(focus(rng));
        }
        for (slot, &scalar) in types.iter().enumerate() {
            let earlier = slot.checked_sub(self.arguments[0].lanes).filter(|&at| types[at] == scalar);
            let value = match (way, earlier) {
                (Way::Kinds(kinds), _) => scalar.draw(kinds[slot], rng),
                (Way::Related(_), Some(earlier)) => relative(scalar, row[earlier], rng),
                (Way::Related(kind), None) => scalar.draw(*kind, rng),
                _ if rng.random_ratio(1, 4) => {
                    *specials[slot].choose(rng).expect("a type has special values")
                }
                _ => scalar.draw(rng.random_range(0..KINDS), rng),
            };
            row.push(value);
        }
    }
}

/// The rows that are not left to chance, one after another.
fn listed(types: &[Scalar], specials: &[Vec<u64>], count: usize, rng: &mut Rng) -> Vec<u64> {
    let bits: u32 = types.iter().map(|scalar| scalar.bits()).sum();
    if bits < count.ilog2() || (bits == 16 && count > 1 << 16) {
        let every = |scalar: &Scalar| (0..=scalar.mask()).map(|bits| scalar.quieted(bits)).collect();
        return product(&types.iter().map(every).collect::<Vec<_>>());
    }
    let each = (count as f64 * 0.45).powf(1.0 / types.len() as f64) as usize;
    let lists: Vec<_> = specials.iter().map(|list| list[..each.min(list.len())].to_vec()).collect();
    let mut values = product(&lists);
    if let [scalar] = types {
        let (mut landmarks, room) = (scalar.landmarks(rng), count * 2 / 3 - values.len());
        if landmarks.len() > room {
            landmarks.shuffle(rng);
            landmarks.truncate(room);
        }
        values.extend(landmarks);
    }
    values
}

fn product(lists: &[Vec<u64>]) -> Vec<u64> {
    let mut values = Vec::new();
    for mut index in 0..lists.iter().map(Vec::len).product() {
        for list in lists {
            values.push(list[index % list.len()]);
            index /= list.len();
        }
    }
    values
}

fn relative(scalar: Scalar, bits: u64, rng: &mut Rng) -> u64 {
    let negated = if scalar.is_float() { bits ^ scalar.top_bit() } else { bits.wrapping_neg() };
    let value = match rng.random_range(0..5) {
        0 => bits,
        1 => bits.wrapping_add_signed(rng.random_range(-3..=3)),
        2 => negated.wrapping_add_signed(rng.random_range(-2..=2)),
        // Equal in all but one bit, which a comparison in parts can miss.
        3 => bits ^ 1 << rng.random_range(0..scalar.bits()),
        _ => bits ^ rng.random::<u64>() >> rng.random_range(64 - scalar.bits() * 3 / 4..64),
    };
    scalar.quieted(value & scalar.mask())
}
