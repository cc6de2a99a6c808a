//! Single values that are worth trying: special ones, landmarks, and random ones of several kinds.

use super::{Rng, Scalar};
use crate::types::float::{Rounding, two_to};
use rand::RngExt;
use std::f64::consts::{E, FRAC_PI_2, FRAC_PI_4, LN_2, LOG10_2, PI};

/// How many kinds of random value there are.
pub(super) const KINDS: usize = 10;

impl Scalar {
    /// Values to try in every combination, the most important first.
    pub(super) fn specials(self) -> Vec<u64> {
        let all = if self.is_float() { self.special_floats() } else { self.special_integers() };
        let mut distinct = Vec::new();
        for value in all {
            if !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        distinct
    }

    fn special_floats(self) -> Vec<u64> {
        let of = |value: f64| self.nearest(value);
        let (infinity, normal, whole) = (self.infinity(), of(self.min_normal()), of(1.0 / self.epsilon()));
        let first = [0, of(1.0), infinity, infinity | self.quiet_bit(), 1, infinity - 1, of(2.0), of(0.5)];
        let edges = [normal, normal - 1, of(3.0), of(1.0) - 1, of(1.0) + 1, of(1.5), of(2.5), of(0.5) - 1];
        let integers = [whole - 1, whole, whole + 1, of(2.0 / self.epsilon()) - 1, of(2.0 / self.epsilon())];
        let others = [0.25, 0.75, 4.0, 8.0, 10.0, 127.0, PI, self.epsilon(), two_to(31), two_to(63)].map(of);
        let large = [of(self.max_finite().sqrt()) + 1, of(self.max_finite() / 2.0) + 1, 3];
        let magnitudes = [&first[..], &edges, &integers, &others, &large].concat();
        magnitudes.into_iter().flat_map(|bits| [bits, bits | self.top_bit()]).collect()
    }

    fn special_integers(self) -> Vec<u64> {
        let (least, greatest, bits) = (self.least(), self.greatest(), i128::from(self.bits()));
        let middle = i128::from(self.top_bit());
        let mut values = vec![0, 1, -1, least, greatest, middle, middle - 1, 2, -2, least + 1, 3, -3];
        values.extend([greatest - 1, bits, bits - 1, bits + 1, 7, 10, greatest / 3, 1 << (bits / 2)]);
        for power in [7, 8, 15, 16, 23, 24, 31, 32] {
            values.extend([1 << power, (1 << power) - 1, -(1 << power)]);
        }
        values.into_iter().map(|value| self.wrap(value)).collect()
    }

    /// Further values for operations with one argument: the edges of ranges, and one value in each binade.
    pub(super) fn landmarks(self, rng: &mut Rng) -> Vec<u64> {
        if !self.is_float() {
            let powers = (0..self.bits()).flat_map(|power| (-2..=2).map(move |step| (1 << power) + step));
            return powers.chain(0..=300).flat_map(|value| [self.wrap(value), self.wrap(-value)]).collect();
        }
        let mut magnitudes = Vec::new();
        for edge in self.edges() {
            let bits = self.nearest(edge);
            magnitudes.extend((bits.saturating_sub(2)..bits + 3).filter(|&bits| bits < self.infinity()));
        }
        magnitudes.extend((1..=400).map(|halves| self.nearest(f64::from(halves) / 2.0)));
        for exponent in self.least_exponent()..=self.max_exponent() {
            let fraction = rng.random_range(1.0..2.0);
            magnitudes.extend([1.0, fraction].map(|scale| self.nearest(scale * two_to(exponent))));
        }
        magnitudes.into_iter().flat_map(|bits| [bits, bits | self.top_bit()]).collect()
    }

    /// Where functions and conversions overflow, underflow or change their method.
    fn edges(self) -> Vec<f64> {
        let mut edges = vec![FRAC_PI_4, FRAC_PI_2, PI, 3.0 * FRAC_PI_2, 2.0 * PI, E, LN_2, 35.04, 171.62];
        edges.extend((-26..=64).map(two_to));
        edges.extend((1..=22).map(|power| 10f64.powi(power)));
        edges.extend(
            [7, 8, 15, 16, 31, 32].iter().flat_map(|&power| [0.5, 1.0, -0.5].map(|d| two_to(power) - d)),
        );
        for format in Self::FLOATS.iter().filter(|format| format.size() <= self.size()) {
            let (greatest, least) = (format.max_finite(), two_to(format.least_exponent()));
            edges.extend([greatest, greatest + format.ulp(greatest) / 2.0, least / 2.0, least * 1.5]);
            edges.extend([format.min_normal(), format.min_normal() - least / 2.0]);
        }
        let top = self.max_exponent();
        for exponent in [top + 1, top + 2, top - 1, -self.least_exponent(), 1 - self.least_exponent()] {
            edges.extend([1.0, LN_2, LOG10_2].map(|factor| f64::from(exponent) * factor));
        }
        edges
    }

    /// A random value of one of the [`KINDS`]. A NaN is quiet, since signalling ones need not be supported.
    pub(super) fn draw(self, kind: usize, rng: &mut Rng) -> u64 {
        if !self.is_float() {
            return self.draw_integer(kind, rng) & self.mask();
        }
        let sign = if rng.random() { self.top_bit() } else { 0 };
        self.quieted(self.draw_magnitude(kind, rng) & (self.top_bit() - 1)) | sign
    }

    pub(super) fn quieted(self, bits: u64) -> u64 {
        if self.is_float() && self.real(bits).is_nan() { bits | self.quiet_bit() } else { bits }
    }

    fn draw_magnitude(self, kind: usize, rng: &mut Rng) -> u64 {
        let mut between = |low: i32, high: i32| {
            self.nearest(rng.random_range(1.0..2.0) * two_to(rng.random_range(low..=high)))
        };
        let (precision, top) = (self.precision(), self.max_exponent());
        match kind {
            0 => rng.random(),
            1 => between(-precision - 3, top.min(66)),
            2 => between(-4, 5),
            3 => self.nearest(rng.random_range(0.0..1.0)),
            4 => self.nearest(rng.random_range(0.0..1.2) * f64::from(if rng.random() { top } else { 100 })),
            5 => {
                let halves = of_random_length(precision.min(top) as u32, rng) as f64;
                self.nearest(halves / 2.0).saturating_add_signed(rng.random_range(-1..=1))
            }
            6 => {
                let distance = of_random_length(precision as u32 - 2, rng) as i64;
                self.nearest(1.0).saturating_add_signed(if rng.random() { distance } else { -distance })
            }
            7 => of_random_length(precision as u32 + 2, rng),
            8 => self.infinity() - 1 - of_random_length(precision as u32 + 2, rng),
            _ => {
                // Ties of the narrower formats, over their range of exponents.
                let format = Self::FLOATS[rng.random_range(0..2)];
                let exponent = rng.random_range(format.least_exponent() - 2..=format.max_exponent() + 1);
                let mantissa = near_tie(precision as u32, rng);
                self.round_parts(false, mantissa, exponent + 1 - precision, Rounding::NearestEven)
            }
        }
    }

    fn draw_integer(self, kind: usize, rng: &mut Rng) -> u64 {
        let bits = self.bits();
        let magnitude = match kind {
            0 | 1 => rng.random(),
            2 | 3 => of_random_length(bits, rng),
            4 => rng.random_range(0..=8),
            5 => rng.random_range(0..=u64::from(bits) * 2),
            6 => self.top_bit().wrapping_add(of_random_length(bits / 2, rng)),
            7 => of_random_length(bits, rng) << rng.random_range(0..bits),
            _ => near_tie(rng.random_range(2..=bits), rng),
        };
        let negative = rng.random_ratio(1, if self.is_signed() { 2 } else { 4 });
        if negative { magnitude.wrapping_neg() } else { magnitude }
    }
}

fn of_random_length(most: u32, rng: &mut Rng) -> u64 {
    rng.random::<u64>() >> (64 - rng.random_range(1..=most))
}

/// A number of `length` bits that is half-way between two shorter ones, or one off.
fn near_tie(length: u32, rng: &mut Rng) -> u64 {
    let kept = [11, 24, 53, rng.random_range(1..length)][rng.random_range(0..4)].min(length - 1);
    let head = (rng.random::<u64>() | 1 << 63) >> (64 - kept);
    ((head * 2 + 1) << (length - kept - 1)).wrapping_add_signed(rng.random_range(-1..=1))
}
