//! The operators and functions that are correctly rounded.

use super::approximate::{Function, leaves_range};
use super::table;
use crate::language::Scalar::{self, F32, F64};
use crate::language::expected::{Expected, Near};
use crate::language::operation::{Entry, Operation, call};
use crate::language::sweep::FastReference;
use crate::language::{Profile, Rng};
use crate::types::float::{Rounding, sum_to_odd, two_to};
use rand::RngExt;

/// A sum that rounds to the type as the exact one does.
pub(super) fn sum(scalar: Scalar, x: f64, y: f64) -> f64 {
    if scalar == F64 { x + y } else { sum_to_odd(x, y) }
}

/// `x * y + z`, likewise. The product of two narrower floats is exact in `f64`.
fn fused(scalar: Scalar, [x, y, z]: [f64; 3]) -> f64 {
    if scalar == F64 { x.mul_add(y, z) } else { sum_to_odd(x * y, z) }
}

/// How an operator's exact results are rounded on a device.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    scalar: Scalar,
    modes: &'static [Rounding],
    flushes: bool,
    finite_only: bool,
    /// On the embedded profile, zero results may always be positive.
    loses_sign: bool,
}

impl Rules {
    pub fn of(scalar: Scalar, profile: &Profile) -> Self {
        Self {
            scalar,
            modes: profile.default_modes(scalar),
            flushes: profile.flushed.contains(&scalar),
            finite_only: profile.finite_only.contains(&scalar),
            loses_sign: profile.embedded && scalar == F32,
        }
    }

    fn expect(&self, arguments: &[f64], exact: &[f64]) -> Expected {
        if self.finite_only && (leaves_range(self.scalar, arguments) || leaves_range(self.scalar, exact)) {
            return Expected::Any;
        }
        let mut results: Vec<_> =
            exact.iter().flat_map(|&value| self.scalar.roundings(value, self.modes)).collect();
        if self.loses_sign && results.contains(&0.0) {
            results.push(0.0);
        }
        Expected::Rounded(results)
    }

    /// `x * y + z` with the product rounded, or else fused if `may_fuse`.
    pub fn multiply_add(&self, [x, y, z]: [f64; 3], may_fuse: bool) -> Expected {
        let scalar = self.scalar;
        let mut products: Vec<_> = scalar.roundings(x * y, self.modes).collect();
        if (self.flushes && (x * y).abs() <= scalar.min_normal())
            || (self.loses_sign && products.contains(&0.0))
        {
            products.extend([0.0, -0.0]);
        }
        let mut sums: Vec<_> = products.into_iter().map(|product| sum(scalar, product, z)).collect();
        sums.extend(may_fuse.then(|| fused(scalar, [x, y, z])));
        self.expect(&[x, y, z, x * y], &sums)
    }
}

fn operator(name: &str, symbol: &'static str, exact: fn(Scalar, f64, f64) -> f64) -> Entry {
    Entry::new(name, Scalar::FLOATS, move |t, profile| {
        let rules = Rules::of(t, profile);
        let of = |code: String| {
            let expect = move |[x, y, _]: [f64; 3], _| rules.expect(&[x, y], &[exact(t, x, y)]);
            Operation::of_reals(code, &[t; 2], &[t], expect).focus(move |rng| overlapping(t, rng))
        };
        let plain = of(format!("r = {{a}} {symbol} {{b}}")).mixed(&["a", "b"]);
        let plain = plain.literals(0, &[0.0, -0.0]).literals(1, &[0.0, -0.0, 1.0, -1.0, 2.0]);
        vec![plain, of(format!("r = {{a}}; r {symbol}= {{b}}")).widths(&[1, 3]).minor(true)]
    })
}

/// Two values with few bits, some places apart, so that their sum or product is often a tie.
fn overlapping(scalar: Scalar, rng: &mut Rng) -> Vec<f64> {
    let bits = rng.random_range(scalar.precision() / 2..=scalar.precision());
    let mut short = || (rng.random_range(-1.0..1.0) * two_to(bits)).round() / two_to(bits);
    vec![short(), short() * two_to(-rng.random_range(0..scalar.precision() + 2))]
}

/// A product, and an addend that cancels most of it or only decides its rounding.
fn cancelling(scalar: Scalar, rng: &mut Rng) -> Vec<f64> {
    if rng.random() {
        let [x, y] = [(); 2].map(|()| scalar.real(scalar.draw(2, rng)));
        return vec![x, y, -x * y];
    }
    let mut odd =
        |bits: i32| (rng.random_range(1.0..2.0) * two_to(bits - 2)).floor().mul_add(2.0, 1.0) / two_to(bits);
    let (x, y) = (odd(scalar.precision() / 2 + 1), odd(scalar.precision() - scalar.precision() / 2));
    vec![x, y, rng.random_range(-1.0..1.0) * two_to(-rng.random_range(1..3 * scalar.precision()))]
}

fn of_three(
    code: &str,
    scalar: Scalar,
    expect: impl Fn([f64; 3]) -> Expected + Send + Sync + 'static,
) -> Operation {
    let operation = Operation::of_reals(code, &[scalar; 3], &[scalar], move |row, _| expect(row));
    operation.focus(move |rng| cancelling(scalar, rng))
}

pub(super) fn operators() -> Vec<Entry> {
    let negate = Entry::new("negate", Scalar::FLOATS, |t, profile| {
        let rules = Rules::of(t, profile);
        let operation =
            Operation::of_reals("r = -{a}", &[t], &[t], move |[x, ..], _| rules.expect(&[x], &[-x]));
        vec![Operation { fast_reference: Some(FastReference::Each(|x| -x)), ..operation }]
    });
    let contraction = |name, code: &'static str, may_fuse| {
        Entry::new(name, Scalar::FLOATS, move |t, profile| {
            let rules = Rules::of(t, profile);
            // `half` may be a storage format only, with a whole expression computed in `float`.
            let wide = move |[x, y, z]: [f64; 3]| F32.real(F32.nearest(sum_to_odd(x * y, z)));
            let operation = of_three(code, t, move |row| match rules.multiply_add(row, may_fuse) {
                Expected::Rounded(mut results) if t == Scalar::F16 => {
                    results.extend(t.roundings(wide(row), rules.modes));
                    Expected::Rounded(results)
                }
                expected => expected,
            });
            // The first sum is exactly 0, which is +0. In `float` the second is a tie. The third is 0 if the
            // product is rounded, and only then.
            let (x, least) = (1.0 + t.epsilon(), t.real(1));
            let cases = [
                [least, 1.0, -least],
                [-10.717_619, -32.816_566, -19.784_44],
                [x, x, -1.0 - 2.0 * t.epsilon()],
            ];
            vec![cases.iter().fold(operation, |operation, case| operation.case(case))]
        })
    };
    let mut entries = vec![
        operator("add", "+", sum),
        operator("subtract", "-", |t, x, y| sum(t, x, -y)),
        operator("multiply", "*", |_, x, y| x * y),
        negate,
        contraction("multiply_add", "r = {a} * {b} + {c}", true),
        contraction("uncontracted", "{\n#pragma OPENCL FP_CONTRACT OFF\nr = {a} * {b} + {c}; }", false),
    ];
    entries.extend(table::quotients().into_iter().map(Function::entry));
    entries
}

pub(super) fn functions() -> Vec<Entry> {
    let fma = Entry::new("fma", Scalar::FLOATS, |t, profile| {
        let modes = profile.default_modes(t);
        let operation = of_three(&call("fma", 3), t, move |row| t.rounded(fused(t, row), modes));
        vec![operation.literals(1, &[0.0, 1.0]).literals(2, &[0.0])]
    });
    let mad = Entry::new("mad", Scalar::FLOATS, |t, profile| {
        let rules = Rules::of(t, profile);
        // Elsewhere any value is allowed, so the error is only measured, where nothing can overflow.
        let bounded = t == F32 && !profile.embedded && profile.language >= (2, 0);
        vec![of_three(&call("mad", 3), t, move |row| match bounded {
            true => rules.multiply_add(row, true),
            false if row.iter().all(|value| value.abs() <= 2.0) => {
                Expected::Near(Near::unbounded(t, fused(t, row)))
            }
            false => Expected::Any,
        })]
    });
    let fdim = Entry::new("fdim", Scalar::FLOATS, |t, profile| {
        let modes = profile.default_modes(t);
        let expect = move |[x, y, _]: [f64; 3], _| t.rounded(if x <= y { 0.0 } else { sum(t, x, -y) }, modes);
        vec![Operation::of_reals(call("fdim", 2), &[t; 2], &[t], expect)]
    });
    vec![fma, mad, fdim]
}
