//! How far an output is from the right answer, and how far it may be.

use num_complex::{Complex, Complex64};
use qd::Quad;
use rayon::prelude::*;

use super::transform::{Transform, Wide, padded_length, rounded, widened};
use super::{Direction, Image, Layout, Precision, Problem, Side};

/// The largest relative L2 error that a right transform may have: C epsilon sqrt(max(1, log2 M)).
/// M is the number of points, padded where Bluestein's algorithm is needed; C is 4 then, else 2.
pub fn error_bound(problem: &Problem) -> f64 {
    let padded = problem.lengths.map(padded_length);
    let levels: f64 = padded.iter().zip(problem.lengths).map(|(m, n)| (m.unwrap_or(n) as f64).log2()).sum();
    let factor = if padded.iter().any(Option::is_some) { 4.0 } else { 2.0 };
    factor * problem.precision.epsilon() * levels.max(1.0).sqrt()
}

/// An output element beside its right value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Element {
    /// Its x, y, z and batch.
    pub at: [usize; 4],
    /// The right value.
    pub expected: Complex64,
    /// The value found.
    pub actual: Complex64,
    /// The largest magnitude among the right values of its transform.
    pub peak: f64,
    /// The distance between the two values over `peak`.
    pub error: f64,
}

/// The errors of an output. Where the output holds a NaN they are infinite.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The root mean square of the transforms' relative L2 errors.
    pub error: f64,
    /// The batch with the largest relative L2 error, and that error.
    pub worst_batch: (usize, f64),
    /// The element with the largest error.
    pub worst_element: Element,
}

/// Compares every element of `output` with the transform of `input`, computed in `f64` for single
/// precision and in double-double for double.
pub fn judge(problem: &Problem, input: &Image, output: &Image) -> Verdict {
    match problem.precision {
        Precision::Single => Reference::<f64>::new(problem).judge(input, output),
        Precision::Double => Reference::<Quad>::new(problem).judge(input, output),
    }
}

/// About how much memory [`judge`] takes: a table of roots, and two transforms for each thread.
pub fn judging_bytes(problem: &Problem) -> u64 {
    let tables: usize =
        problem.lengths.iter().map(|&length| padded_length(length).map_or(length, |m| 3 * m)).sum();
    let padding = problem.lengths.into_iter().filter_map(padded_length).max().unwrap_or(0);
    let threads = rayon::current_num_threads().min(problem.batch);
    (tables as u64 + 2 * threads as u64 * (problem.points() + padding) as u64)
        * 4
        * problem.precision.bytes() as u64
}

struct Reference<'a, T> {
    problem: &'a Problem,
    axes: [Transform<T>; 3],
}

impl<'a, T: Wide> Reference<'a, T> {
    fn new(problem: &'a Problem) -> Self {
        Self { problem, axes: problem.lengths.map(Transform::new) }
    }

    /// Works a transform at a time, so that memory does not grow with the batch.
    fn judge(&self, input: &Image, output: &Image) -> Verdict {
        let batches = self.problem.batch;
        let verdicts =
            (0..batches).into_par_iter().map_init(<[Vec<_>; 2]>::default, |[data, spare], batch| {
                self.load(input, batch, data);
                let mut stride = 1;
                for (axis, length) in self.axes.iter().zip(self.problem.lengths) {
                    axis.forward(data, spare, stride);
                    stride *= length;
                }
                self.compare(data, output, batch)
            });
        let worse = |a: Verdict, b: Verdict| Verdict {
            error: a.error.hypot(b.error),
            worst_batch: if b.worst_batch.1 > a.worst_batch.1 { b } else { a }.worst_batch,
            worst_element: if b.worst_element.error > a.worst_element.error { b } else { a }.worst_element,
        };
        let all = verdicts.reduce_with(worse).expect("a checked problem has a batch");
        Verdict { error: all.error / (batches as f64).sqrt(), ..all }
    }

    /// The whole complex input; conjugated for a backward transform, which is then a forward one.
    fn load(&self, input: &Image, batch: usize, data: &mut Vec<Complex<T>>) {
        let problem = self.problem;
        let ([width, height, depth], stored) = (problem.lengths, problem.counts(Side::Input)[0]);
        data.clear();
        data.reserve(problem.points());
        for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
            data.extend((0..width).map(|x| {
                let value = if x < stored {
                    input.get(problem, Side::Input, [x, y, z, batch])
                } else {
                    let mirror = [width - x, (height - y) % height, (depth - z) % depth, batch];
                    input.get(problem, Side::Input, mirror).conj()
                };
                widened::<T>(if problem.direction == Direction::Backward { value.conj() } else { value })
            }));
        }
    }

    fn compare(&self, data: &[Complex<T>], output: &Image, batch: usize) -> Verdict {
        let problem = self.problem;
        let [width, height, _] = problem.lengths;
        let scale = T::one() / T::from(problem.points() as f64);
        let right = |[x, y, z, _]: [usize; 4]| {
            let value = data[x + width * (y + height * z)];
            match (problem.direction, problem.output.layout) {
                (Direction::Forward, _) => value,
                (Direction::Backward, Layout::Real) => Complex::from(value.re * scale),
                (Direction::Backward, _) => value.conj().scale(scale),
            }
        };
        // Squares are taken in this unit, so that neither huge nor tiny data leaves the range of f64.
        let largest = data.iter().fold(0.0_f64, |largest, value| largest.max(rounded(*value).l1_norm()));
        let unit = largest.max(f64::MIN_POSITIVE).recip();
        let (mut signal, mut noise, mut peak, mut worst) = (0.0, 0.0, 0.0_f64, (-1.0, [0; 4]));
        problem.indices(Side::Output, batch).for_each(|at| {
            let (expected, actual) = (right(at), output.get(problem, Side::Output, at));
            let size = (rounded(expected) * unit).norm_sqr();
            let miss = (rounded(widened::<T>(actual) - expected) * unit).norm_sqr();
            let miss = if miss.is_nan() { f64::INFINITY } else { miss };
            (signal, noise, peak) = (signal + size, noise + miss, peak.max(size));
            if miss > worst.0 {
                worst = (miss, at);
            }
        });
        let relative = |miss: f64, size: f64| match miss {
            0.0 | f64::INFINITY => miss,
            _ => (miss / size).sqrt(),
        };
        let (error, at) = (relative(noise, signal), worst.1);
        let worst_element = Element {
            at,
            expected: rounded(right(at)),
            actual: output.get(problem, Side::Output, at),
            peak: peak.sqrt() / unit,
            error: relative(worst.0, peak),
        };
        Verdict { error, worst_batch: (batch, error), worst_element }
    }
}
