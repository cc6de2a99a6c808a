//! The factors that kernels read instead of computing sines: each is correctly rounded.

use std::collections::HashMap;

use clproof_reference::fft::{Complex64, Precision, Roots, chirp, chirp_spectrum};

/// Each run of factors starts on a cache line.
const ALIGNMENT: usize = 16;

/// The factors of Bluestein's algorithm, by name: they take too long to compute for a plan that is
/// only being considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Factors {
    Chirp {
        length: usize,
        conjugate: bool,
    },
    /// Element k of the chirp's spectrum lies in row k % `rows` of a matrix.
    Spectrum {
        length: usize,
        padded: usize,
        rows: usize,
    },
}

#[derive(Default)]
pub(super) struct Table {
    factors: Vec<Complex64>,
    stages: HashMap<(usize, usize), usize>,
    named: HashMap<Factors, usize>,
}

impl Table {
    /// Appends factors, and returns the index of the first.
    pub fn add(&mut self, factors: impl IntoIterator<Item = Complex64>) -> usize {
        let start = self.factors.len().next_multiple_of(ALIGNMENT);
        self.factors.resize(start, Complex64::ZERO);
        self.factors.extend(factors);
        start
    }

    /// The index of the first of `factors`, which are added only once.
    pub fn find(&mut self, factors: Factors) -> usize {
        if let Some(&start) = self.named.get(&factors) {
            return start;
        }
        let start = match factors {
            Factors::Chirp { length, conjugate } => self
                .add(chirp(length).into_iter().map(|factor| if conjugate { factor.conj() } else { factor })),
            Factors::Spectrum { length, padded, rows } => {
                let spectrum = chirp_spectrum(length, padded);
                self.add((0..rows).flat_map(|row| spectrum[row..].iter().step_by(rows).copied()))
            }
        };
        self.named.insert(factors, start);
        start
    }

    /// A matrix with a row of `columns` roots of `order` for each power: to that power times the column.
    pub fn powers(&mut self, order: usize, powers: impl Iterator<Item = usize>, columns: usize) -> usize {
        let roots = &Roots::new(order);
        self.add(powers.flat_map(|power| (0..columns).map(move |column| roots.get(power * column))))
    }

    /// The twiddles of a stage that joins `radix` transforms of length `done`. That of element k of
    /// transform i is at (i - 1) * done + k.
    pub fn stage(&mut self, done: usize, radix: usize) -> usize {
        if let Some(&start) = self.stages.get(&(done, radix)) {
            return start;
        }
        let start = self.powers(done * radix, 1..radix, done);
        self.stages.insert((done, radix), start);
        start
    }

    pub fn into_bytes(mut self, precision: Precision) -> Vec<u8> {
        self.add([Complex64::ZERO]);
        let parts = self.factors.iter().flat_map(|factor| [factor.re, factor.im]);
        match precision {
            Precision::Single => parts.flat_map(|part| (part as f32).to_ne_bytes()).collect(),
            Precision::Double => parts.flat_map(f64::to_ne_bytes).collect(),
        }
    }
}
