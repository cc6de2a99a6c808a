//! Judging a device's results: the wrong ones by kind, and the worst error.

use super::expected::Expected;
use super::operation::components;
use super::{Operation, Rows, Scalar};
use std::collections::BTreeMap;

/// The greatest error met, as a share of its bound.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Worst {
    /// In ULP.
    pub error: f64,
    /// What the specification allows there; infinite where it sets no bound.
    pub bound: f64,
    /// The arguments.
    pub row: Vec<u64>,
}

/// The gravest of some wrong results whose arguments are alike: zero, subnormal, infinite and so on.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Wrong {
    /// The row's index.
    pub at: usize,
    /// The place of the wrong component among the row's results.
    pub slot: usize,
    /// The right answers, in words.
    pub expected: String,
    /// What the device gave, in words.
    pub actual: String,
    /// The same as bits.
    pub bits: u64,
    /// How many ULP it is off, where that can be said.
    pub error: Option<f64>,
    /// How many such results there were.
    pub count: u64,
    /// Whether each is wrong only at a NaN, the sign of zero or a subnormal, or by less than twice its bound.
    pub is_edge_case: bool,
}

/// What judging has found so far.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Findings {
    worst: Option<Worst>,
    wrong: BTreeMap<Vec<u8>, Wrong>,
}

/// Bounds of zero and of infinity have no shares, so errors are compared as they are.
fn share(error: f64, bound: f64) -> f64 {
    if bound > 0.0 && bound.is_finite() { error / bound } else { error }
}

impl Findings {
    /// The greatest finite error, if the results are floats.
    pub fn worst(&self) -> Option<&Worst> {
        self.worst.as_ref()
    }

    /// Hands over the wrong results, and keeps the worst error.
    pub fn take_wrong(&mut self) -> Vec<Wrong> {
        std::mem::take(&mut self.wrong).into_values().collect()
    }

    fn is_worst(&self, error: f64, bound: f64) -> bool {
        // A prescribed result says nothing about the bound of the others.
        let rank = |error: f64, bound: f64| (bound > 0.0, share(error, bound));
        error.is_finite()
            && self.worst.as_ref().is_none_or(|worst| rank(error, bound) > rank(worst.error, worst.bound))
    }

    fn note_error(&mut self, error: f64, bound: f64, row: &[u64]) {
        if self.is_worst(error, bound) {
            self.worst = Some(Worst { error, bound, row: row.to_vec() });
        }
    }

    /// Counts `count` wrong results, and describes one only if it is the gravest of its kind.
    fn note_wrong(
        &mut self,
        kind: Vec<u8>,
        error: Option<f64>,
        (count, is_edge_case): (u64, bool),
        describe: impl FnOnce() -> Wrong,
    ) {
        match self.wrong.get_mut(&kind) {
            Some(kept) => {
                let totals = (kept.count + count, kept.is_edge_case && is_edge_case);
                if error > kept.error {
                    *kept = describe();
                }
                (kept.count, kept.is_edge_case) = totals;
            }
            None => drop(self.wrong.insert(kind, describe())),
        }
    }

    pub(super) fn without_wrong(&self) -> Self {
        Self { worst: self.worst.clone(), wrong: BTreeMap::new() }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.worst.iter().for_each(|worst| self.note_error(worst.error, worst.bound, &worst.row));
        for (kind, wrong) in other.wrong {
            self.note_wrong(kind, wrong.error, (wrong.count, wrong.is_edge_case), || wrong);
        }
    }
}

/// An operation with the types of its rows at hand.
pub(super) struct Judge<'a> {
    operation: &'a Operation,
    pub arguments: Vec<Scalar>,
    pub results: Vec<Scalar>,
    pub flushed: &'a [Scalar],
}

impl Operation {
    /// Judges the `results` of `rows`. Those equal to results `accepted` before need no second look.
    pub fn judge(&self, rows: &Rows, results: &Rows, accepted: Option<&Rows>, findings: &mut Findings) {
        let judge = Judge::new(self);
        for (at, (row, result)) in rows.iter().zip(results.iter()).enumerate() {
            if accepted.is_none_or(|accepted| !accepted.row(at).iter().eq(result)) {
                judge.row(at, row, result, findings);
            }
        }
    }
}

impl<'a> Judge<'a> {
    pub fn new(operation: &'a Operation) -> Self {
        let flushed = operation.flushed.as_deref().unwrap_or_default();
        Self { operation, arguments: operation.slots(), results: components(&operation.results), flushed }
    }

    pub fn row(&self, at: usize, row: &[u64], results: &[u64], findings: &mut Findings) {
        for (slot, (&scalar, &bits)) in self.results.iter().zip(results).enumerate() {
            let expected = self.expect(row, slot, bits, Some(findings));
            let right = expected.accepts(scalar, bits);
            if !right && self.flushing_explains(&mut row.to_vec(), 0, false, slot, bits) {
                continue;
            }
            let error = expected.error(scalar, bits).filter(|(error, _)| !error.is_nan());
            if let Some((error, bound)) = error {
                // Where nothing fails, a NaN or an infinity must still show as a gross error.
                findings.note_error(if right { error.min(f32::MAX.into()) } else { error }, bound, row);
            }
            if !right {
                let is_edge_case = error.is_some_and(|(error, bound)| error < 2.0 * bound)
                    || self.is_at_an_edge(row, &expected, scalar, bits);
                let error = error.map(|(error, _)| error);
                let describe = || {
                    let (expected, actual) = (expected.show(scalar), scalar.show(bits));
                    Wrong { at, slot, expected, actual, bits, error, count: 1, is_edge_case }
                };
                findings.note_wrong(self.kind(row, slot, bits), error, (1, is_edge_case), describe);
            }
        }
    }

    /// Whether a NaN, the sign of a zero or a subnormal is among the arguments, or is all that a result gets wrong.
    fn is_at_an_edge(&self, row: &[u64], expected: &Expected, scalar: Scalar, bits: u64) -> bool {
        let is_odd = |(own, &bits): (&Scalar, &u64)| {
            let value = own.real(bits);
            own.is_float() && (value.is_nan() || own.is_subnormal(value) || bits == own.top_bit())
        };
        let is_tiny = || scalar.real(bits).abs() <= scalar.min_normal() && expected.may_flush(scalar, true);
        let is_other_zero = || scalar.real(bits) == 0.0 && expected.accepts(scalar, bits ^ scalar.top_bit());
        self.arguments.iter().zip(row).any(is_odd)
            || (scalar.is_float()
                && (expected.accepts(scalar, scalar.mask()) || is_tiny() || is_other_zero()))
    }

    /// Asks the precise reference too if the quick one leaves the verdict, or the worst error, in doubt.
    pub fn expect(&self, row: &[u64], slot: usize, bits: u64, findings: Option<&Findings>) -> Expected {
        let expected = (self.operation.expect)(row, slot);
        let (Expected::Near(near), Some(precise)) = (&expected, &self.operation.precise) else {
            return expected;
        };
        let scalar = self.results[slot];
        let actual = scalar.real(bits);
        let error = near.error(scalar, actual);
        let close = (error - near.bound).abs() <= near.doubt;
        let overflowed = near.value.is_infinite() && actual.is_finite() && actual.abs() > f64::MAX / 2.0;
        let may_be_worst = near.doubt > 0.01
            && near.value.is_normal()
            && findings.is_some_and(|findings| findings.is_worst(error + 0.45, near.bound));
        let finite = || self.arguments.iter().zip(row).all(|(scalar, &bits)| scalar.real(bits).is_finite());
        if (close || overflowed || may_be_worst) && near.bound.is_finite() && finite() {
            return Expected::Near(near.around(precise(row, slot)));
        }
        expected
    }

    /// Whether a result is right once the result, or any subnormal arguments from `from` on, are flushed.
    /// The sign of a flushed value is undefined.
    fn flushing_explains(&self, row: &mut [u64], from: usize, changed: bool, slot: usize, bits: u64) -> bool {
        let flushable = |at: &usize| {
            let scalar = self.arguments[*at];
            self.flushed.contains(&scalar) && scalar.is_subnormal(scalar.real(row[*at]))
        };
        let Some(at) = (from..row.len()).find(flushable) else {
            let (scalar, expected) = (self.results[slot], self.expect(row, slot, bits, None));
            // An argument that counted as zero may be handed back with its bits as they were.
            let actual = scalar.real(bits);
            let zero = scalar.is_float() && (actual == 0.0 || (changed && scalar.is_subnormal(actual)));
            return expected.accepts(scalar, bits)
                || (zero && self.flushed.contains(&scalar) && expected.may_flush(scalar, changed));
        };
        let original = row[at];
        let explained = [0, self.arguments[at].top_bit(), original].into_iter().any(|value| {
            row[at] = value;
            self.flushing_explains(row, at + 1, changed || value != original, slot, bits)
        });
        row[at] = original;
        explained
    }

    /// Wrong results of different kinds are reported apart, so that a known defect hides no other.
    fn kind(&self, row: &[u64], slot: usize, bits: u64) -> Vec<u8> {
        let mut kind: Vec<u8> =
            self.arguments.iter().zip(row).map(|(&own, &bits)| class(own, bits)).collect();
        let whole_vectors = row.len() > self.operation.arguments.len();
        if whole_vectors {
            kind = kind.into_iter().max().into_iter().collect();
        } else if self.arguments[0].is_float() {
            // Libraries have separate paths for small and large arguments.
            let magnitude = self.arguments[0].real(row[0]).abs();
            kind.push([0.01, 100.0].iter().filter(|&&limit| magnitude >= limit).count() as u8);
        }
        kind.extend([class(self.results[slot], bits), if whole_vectors { 0 } else { slot as u8 }]);
        kind
    }
}

fn class(scalar: Scalar, bits: u64) -> u8 {
    let value = scalar.real(bits);
    let float = scalar.is_float();
    let classes = [value == 0.0, float && scalar.is_subnormal(value), value.is_infinite(), value.is_nan()];
    classes.iter().position(|&holds| holds).map_or(0, |at| at as u8 + 1)
}
