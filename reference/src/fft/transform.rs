//! The forward transform on the host: Stockham passes, and Bluestein's convolution for large primes.

use std::ops::Neg;

use num_complex::{Complex, Complex64};
use num_traits::{Num, Zero};
use qd::Quad;
use rayon::prelude::*;

use super::Roots;

const MAX_RADIX: usize = 13;
/// Below this many elements, sharing a loop between threads costs more than it gains.
const PARALLEL_GRAIN: usize = 1 << 15;

/// A type to compute references in: `f64` for single precision, double-double for double.
pub(super) trait Wide: Num + Neg<Output = Self> + From<f64> + Copy + Send + Sync {
    fn from_quad(value: Quad) -> Self;
    fn rounded(self) -> f64;

    fn plus(self, other: Self) -> Self {
        self + other
    }
}

impl Wide for f64 {
    fn from_quad(value: Quad) -> Self {
        value.0
    }

    fn rounded(self) -> f64 {
        self
    }
}

impl Wide for Quad {
    fn from_quad(value: Quad) -> Self {
        value
    }

    fn rounded(self) -> f64 {
        self.0
    }

    /// Knuth's exact sum of the upper parts. `qd`'s own is never inlined, and the calls would take
    /// more time than the arithmetic.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        let share = sum - self.0;
        let error = (self.0 - (sum - share)) + (other.0 - share) + (self.1 + other.1);
        let upper = sum + error;
        Quad(upper, error - (upper - sum))
    }
}

fn from_quad<T: Wide>(value: Complex<Quad>) -> Complex<T> {
    Complex::new(T::from_quad(value.re), T::from_quad(value.im))
}

pub(super) fn widened<T: Wide>(value: Complex64) -> Complex<T> {
    Complex::new(value.re.into(), value.im.into())
}

pub(super) fn rounded<T: Wide>(value: Complex<T>) -> Complex64 {
    Complex::new(value.re.rounded(), value.im.rounded())
}

/// The prime factors of a positive number, in rising order.
pub fn prime_factors(mut number: usize) -> Vec<usize> {
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime <= number / prime {
        if number.is_multiple_of(prime) {
            factors.push(prime);
            number /= prime;
        } else {
            prime += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

/// The power of two that Bluestein's algorithm pads `length` to, if it has a prime factor above 13.
pub(super) fn padded_length(length: usize) -> Option<usize> {
    (prime_factors(length).last() > Some(&MAX_RADIX)).then(|| (2 * length - 1).next_power_of_two())
}

/// Bluestein's factors exp(-pi i k^2 / length), for k below `length`.
pub fn chirp(length: usize) -> Vec<Complex64> {
    wide_chirp(length)
}

/// What Bluestein's algorithm multiplies the spectrum by: the transform of the conjugate chirp,
/// wrapped around `padded` points, over `padded`.
pub fn chirp_spectrum(length: usize, padded: usize) -> Vec<Complex64> {
    let spectrum = wide_spectrum::<Quad>(&wide_chirp(length), &Transform::new(padded));
    spectrum.into_iter().map(rounded).collect()
}

fn wide_chirp<T: Wide>(length: usize) -> Vec<Complex<T>> {
    let roots = Roots::new(2 * length);
    let square = |k: usize| (k as u128).pow(2) % (2 * length) as u128;
    (0..length).into_par_iter().map(|k| from_quad(roots.exact(square(k) as usize))).collect()
}

fn wide_spectrum<T: Wide>(chirp: &[Complex<T>], padded: &Transform<T>) -> Vec<Complex<T>> {
    let scale = T::one() / T::from(padded.length as f64);
    let mut wrapped = vec![Complex::zero(); padded.length];
    for (k, factor) in chirp.iter().enumerate() {
        wrapped[k] = factor.conj().scale(scale);
        wrapped[(padded.length - k) % padded.length] = wrapped[k];
    }
    padded.forward(&mut wrapped, &mut Vec::new(), 1);
    wrapped
}

/// The forward transform of one length.
pub(super) struct Transform<T> {
    length: usize,
    method: Method<T>,
}

enum Method<T> {
    Stockham { radices: Vec<usize>, roots: Vec<Complex<T>> },
    Bluestein { padded: Box<Transform<T>>, chirp: Vec<Complex<T>>, spectrum: Vec<Complex<T>> },
}

impl<T: Wide> Transform<T> {
    pub(super) fn new(length: usize) -> Self {
        let method = if let Some(padded) = padded_length(length) {
            let (padded, chirp) = (Box::new(Self::new(padded)), wide_chirp(length));
            Method::Bluestein { spectrum: wide_spectrum(&chirp, &padded), padded, chirp }
        } else {
            let fours = length.trailing_zeros() as usize / 2;
            let radices = [vec![4; fours], prime_factors(length >> (2 * fours))].concat();
            let exact = Roots::new(length);
            let roots = (0..length).into_par_iter().map(|power| from_quad(exact.exact(power))).collect();
            Method::Stockham { radices, roots }
        };
        Self { length, method }
    }

    /// Transforms every line of `data` whose elements are `stride` apart.
    pub(super) fn forward(&self, data: &mut Vec<Complex<T>>, spare: &mut Vec<Complex<T>>, stride: usize) {
        match &self.method {
            Method::Stockham { radices, roots } => {
                spare.resize(data.len(), Complex::zero());
                let mut done = 1;
                for &radix in radices {
                    Stage { roots, radix, done, stride: stride * done }.run(data, spare);
                    std::mem::swap(data, spare);
                    done *= radix;
                }
            }
            Method::Bluestein { padded, chirp, spectrum } => {
                let mut line = Vec::with_capacity(padded.length);
                for block in data.chunks_mut(self.length * stride) {
                    for first in 0..stride {
                        line.clear();
                        line.extend(block[first..].iter().step_by(stride).zip(chirp).map(|(x, c)| x * c));
                        line.resize(padded.length, Complex::zero());
                        padded.forward(&mut line, spare, 1);
                        line.iter_mut().zip(spectrum).for_each(|(x, s)| *x = (*x * s).conj());
                        padded.forward(&mut line, spare, 1);
                        for ((out, x), c) in block[first..].iter_mut().step_by(stride).zip(&line).zip(chirp) {
                            *out = x.conj() * c;
                        }
                    }
                }
            }
        }
    }
}

/// One pass of decimation in frequency, after radices whose product is `done`.
struct Stage<'a, T> {
    roots: &'a [Complex<T>],
    radix: usize,
    done: usize,
    stride: usize,
}

impl<T: Wide> Stage<'_, T> {
    fn run(&self, from: &[Complex<T>], to: &mut [Complex<T>]) {
        match self.radix {
            2 => self.sweep(from, to, |[a, b]| sum_and_difference(a, b)),
            4 => self.sweep(from, to, |[a, b, c, d]| {
                let ([even, low], [odd, high]) = (sum_and_difference(a, c), sum_and_difference(b, d));
                let ([y0, y2], [y1, y3]) =
                    (sum_and_difference(even, odd), sum_and_difference(low, quarter_turn(high)));
                [y0, y1, y2, y3]
            }),
            3 => self.sweep(from, to, |x| self.odd::<3>(x)),
            5 => self.sweep(from, to, |x| self.odd::<5>(x)),
            7 => self.sweep(from, to, |x| self.odd::<7>(x)),
            11 => self.sweep(from, to, |x| self.odd::<11>(x)),
            _ => self.sweep(from, to, |x| self.odd::<MAX_RADIX>(x)),
        }
    }

    fn sweep<const R: usize>(
        &self,
        from: &[Complex<T>],
        to: &mut [Complex<T>],
        butterfly: impl Fn([Complex<T>; R]) -> [Complex<T>; R] + Sync,
    ) {
        let (stride, runs) = (self.stride, self.roots.len() / self.done / R);
        let run = |(index, to): (usize, &mut [Complex<T>])| {
            let (block, run) = (index / runs, index % runs);
            let from = &from[(block * runs * R + run) * stride..];
            for q in 0..stride {
                let y = butterfly(std::array::from_fn(|i| from[q + i * runs * stride]));
                to[q] = y[0];
                for k in 1..R {
                    to[q + k * stride] =
                        if run == 0 { y[k] } else { product(y[k], self.roots[run * k * self.done]) };
                }
            }
        };
        if to.len() < 2 * PARALLEL_GRAIN {
            to.chunks_mut(R * stride).enumerate().for_each(run);
        } else {
            let grain = PARALLEL_GRAIN.div_ceil(R * stride);
            to.par_chunks_mut(R * stride).with_min_len(grain).enumerate().for_each(run);
        }
    }

    /// A direct transform of odd length; outputs k and R - k share their products.
    fn odd<const R: usize>(&self, x: [Complex<T>; R]) -> [Complex<T>; R] {
        let mut y = [x[0]; R];
        for k in 1..=R / 2 {
            let (mut even, mut odd) = (x[0], Complex::zero());
            for j in 1..=R / 2 {
                let root = self.roots[j * k % R * (self.roots.len() / R)];
                let [both, apart] = sum_and_difference(x[R - j], x[j]);
                (even, odd) = (sum(even, both.scale(root.re)), sum(odd, quarter_turn(apart).scale(root.im)));
            }
            y[0] = sum(y[0], sum(x[k], x[R - k]));
            [y[k], y[R - k]] = sum_and_difference(even, odd);
        }
        y
    }
}

#[inline(always)]
fn sum<T: Wide>(a: Complex<T>, b: Complex<T>) -> Complex<T> {
    Complex::new(a.re.plus(b.re), a.im.plus(b.im))
}

#[inline(always)]
fn sum_and_difference<T: Wide>(a: Complex<T>, b: Complex<T>) -> [Complex<T>; 2] {
    [sum(a, b), sum(a, -b)]
}

#[inline(always)]
fn product<T: Wide>(a: Complex<T>, b: Complex<T>) -> Complex<T> {
    sum(a.scale(b.re), quarter_turn(a).scale(-b.im))
}

/// Multiplies by -i.
fn quarter_turn<T: Wide>(value: Complex<T>) -> Complex<T> {
    Complex::new(value.im, -value.re)
}
