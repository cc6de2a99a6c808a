//! Judging the results of every `float` in turn, on all cores.
//!
//! A cheap fast reference clears the results that are well within the worst error so far. Only the others
//! go to the judge.

use super::judge::Judge;
use super::rows::value_of;
use super::{Findings, Operation, Scalar};
use rayon::prelude::*;

/// So many consecutive floats share their sign and exponent, and their references stay in the cache.
const BLOCK: usize = 512;
/// The inputs that a thread takes at a time.
const TASK: usize = 1 << 17;
/// In ULP: more than a fast reference's error, and the precision to which the worst error is found.
const MARGIN: f64 = 1e-3;

/// A quick way to the exact results of consecutive floats, to about 40 bits.
#[derive(Clone, Copy)]
pub(super) enum FastReference {
    Each(fn(f64) -> f64),
    Sine,
    Cosine,
    Tangent,
}

fn real(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

/// A fast reference for the floats of one binade.
struct Binade {
    fast_reference: FastReference,
    /// The sine and cosine of each step from a block's first angle.
    sines: Vec<f64>,
    cosines: Vec<f64>,
}

impl Binade {
    fn new(fast_reference: FastReference, first: u32) -> Self {
        let steps = if matches!(fast_reference, FastReference::Each(_)) { 0 } else { BLOCK as u32 };
        let (sines, cosines) =
            (0..steps).map(|step| pxfm::f_sincos(real(first + step) - real(first))).unzip();
        Self { fast_reference, sines, cosines }
    }

    /// Reducing a large angle is slow, so a block's first is reduced and the others follow by angle addition.
    #[inline(always)]
    fn fill(&self, first: u32, values: &mut [f64; BLOCK]) {
        match self.fast_reference {
            FastReference::Each(function) => {
                (first..=u32::MAX).zip(values).for_each(|(x, y)| *y = function(real(x)))
            }
            FastReference::Sine => self.turn(first, values, |sine, _| sine),
            FastReference::Cosine => self.turn(first, values, |_, cosine| cosine),
            FastReference::Tangent => self.turn(first, values, |sine, cosine| sine / cosine),
        }
    }

    #[inline(always)]
    fn turn(&self, first: u32, values: &mut [f64; BLOCK], of: impl Fn(f64, f64) -> f64) {
        const CANCELLED: f64 = 1e-5;
        let (sine, cosine) = pxfm::f_sincos(real(first));
        let steps = self.sines.iter().zip(&self.cosines);
        let mut cancelled = 0u64;
        for (value, (step_sine, step_cosine)) in values.iter_mut().zip(steps) {
            *value = of(sine * step_cosine + cosine * step_sine, cosine * step_cosine - sine * step_sine);
            cancelled |= u64::from((value.abs() < CANCELLED) | (value.abs() > 1.0 / CANCELLED));
        }
        if cancelled != 0 && real(first).abs() > 1.0 {
            for (x, value) in (first..=u32::MAX).zip(values) {
                if !(CANCELLED..=1.0 / CANCELLED).contains(&value.abs()) {
                    let (sine, cosine) = pxfm::f_sincos(real(x));
                    *value = of(sine, cosine);
                }
            }
        }
    }
}

/// Whether a result is within `ulps` of an exact one that is neither zero nor past the greatest float.
#[inline(always)]
fn within(exact: f64, result: [u8; 4], ulps: f64) -> bool {
    let binade = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits());
    let least = f64::from(f32::MIN_POSITIVE);
    let allowed = (if binade > least { binade } else { least }) * (ulps * f64::from(f32::EPSILON));
    let error = (f64::from(f32::from_ne_bytes(result)) - exact).abs();
    (error <= allowed) & (exact != 0.0) & (exact.abs() <= f64::from(f32::MAX))
}

/// Whether a result is the zero, infinity or NaN that the exact one rounds to.
fn same_extreme(exact: f64, result: [u8; 4]) -> bool {
    let result = f32::from_ne_bytes(result);
    let extreme = result == 0.0 || result.is_infinite();
    (extreme && result.to_bits() == (exact as f32).to_bits()) || (exact.is_nan() && result.is_nan())
}

impl Operation {
    /// Whether it takes one `float`, and so can be tried on all of them.
    pub fn sweeps(&self) -> bool {
        let single = self.arguments.iter().chain(&self.results).all(|operand| operand.lanes == 1);
        single && self.slots() == [Scalar::F32] && self.widths.contains(&1) && self.takes_value(0)
    }

    /// Judges the results of the floats whose bits count up from `first`, while this thread does
    /// `meanwhile`. There is one array for each result. `first` and their length are multiples of 2^17.
    /// A wrong result's index is its argument's bits.
    pub fn judge_sweep<T>(
        &self,
        first: u32,
        arrays: &[&[u8]],
        findings: &mut Findings,
        meanwhile: impl FnOnce() -> T,
    ) -> T {
        let count = arrays[0].len() / self.results[0].scalar.size();
        assert!(
            count.is_multiple_of(TASK) && (first as usize).is_multiple_of(TASK),
            "a sweep goes in whole tasks"
        );
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let task = |task| self.judge_task(first, task * TASK, arrays, findings.without_wrong());
                let found: Vec<_> = (0..count / TASK).into_par_iter().with_max_len(1).map(task).collect();
                found.into_iter().for_each(|found| findings.merge(found));
            });
            meanwhile()
        })
    }

    fn judge_task(&self, first: u32, start: usize, arrays: &[&[u8]], mut findings: Findings) -> Findings {
        let judge = Judge::new(self);
        let judge_one = |at: usize, findings: &mut Findings| {
            let row = [u64::from(first) + at as u64];
            let mut results = [0; 2];
            for ((result, operand), array) in results.iter_mut().zip(&self.results).zip(arrays) {
                *result = value_of(&array[at * operand.scalar.size()..][..operand.scalar.size()]);
            }
            // Signalling NaNs need not be supported.
            if Scalar::F32.quieted(row[0]) == row[0] {
                judge.row(row[0] as usize, &row, &results, findings);
            }
        };
        let Some(fast_reference) = self.fast_reference else {
            (start..start + TASK).for_each(|at| judge_one(at, &mut findings));
            return findings;
        };
        let (binade, mut exact) = (Binade::new(fast_reference, first + start as u32), [0.0; BLOCK]);
        let processor = pulp::Arch::new();
        for block in (start..start + TASK).step_by(BLOCK) {
            let (results, ulps) = (&arrays[0].as_chunks().0[block..block + BLOCK], cleared_error(&findings));
            // Inlined here, the fast reference is compiled for the processor's wider vectors too.
            let cleared = processor.dispatch(
                #[inline(always)]
                || {
                    binade.fill(first + block as u32, &mut exact);
                    let mut doubtful = 0u64;
                    for (&exact, &result) in exact.iter().zip(results) {
                        doubtful |= u64::from(!within(exact, result, ulps));
                    }
                    doubtful == 0
                },
            );
            if cleared {
                continue;
            }
            for (at, (&exact, &result)) in (block..).zip(exact.iter().zip(results)) {
                if !same_extreme(exact, result) && !within(exact, result, cleared_error(&findings)) {
                    judge_one(at, &mut findings);
                }
            }
        }
        findings
    }
}

/// The error below which a result is right and adds nothing to the findings.
fn cleared_error(findings: &Findings) -> f64 {
    findings.worst().map_or(-1.0, |worst| (worst.error + MARGIN).min(worst.bound - MARGIN).max(0.0))
}
