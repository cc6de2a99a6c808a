//! The common functions.

use super::approximate::{Function, leaves_range};
use super::exact::{binary, extreme, unary};
use super::table;
use crate::language::Scalar::{self, F32};
use crate::language::expected::{Expected, Near};
use crate::language::operation::{Entry, Operation, call};
use crate::language::{Profile, Rng};
use rand::RngExt;

pub(super) fn entries() -> Vec<Entry> {
    let mut entries = vec![
        Entry::new("clamp", Scalar::FLOATS, |t, _| vec![clamp(t)]),
        binary("max", &["b"], |x, y| of_finite(x.max(y), x, y)),
        binary("min", &["b"], |x, y| of_finite(x.min(y), x, y)),
        binary("step", &["a"], |edge, x| Expected::Exactly(if x < edge { 0.0 } else { 1.0 })),
        unary("sign", sign),
        Entry::new("mix", Scalar::FLOATS, |t, profile| vec![mix(t, profile)]),
        Entry::new("smoothstep", Scalar::FLOATS, |t, profile| vec![smoothstep(t, profile)]),
    ];
    entries.extend(table::angles().into_iter().map(Function::entry));
    entries
}

fn of_finite(chosen: f64, x: f64, y: f64) -> Expected {
    if x.is_finite() && y.is_finite() { extreme(chosen, &[x, y]) } else { Expected::Any }
}

fn sign(x: f64) -> f64 {
    match x {
        0.0 => x,
        _ if x.is_nan() => 0.0,
        _ => x.signum(),
    }
}

fn clamp(scalar: Scalar) -> Operation {
    let expect = |row @ [x, low, high]: [f64; 3], _| {
        if low > high { Expected::Any } else { extreme(x.max(low).min(high), &row) }
    };
    let operation =
        Operation::of_reals(call("clamp", 3), &[scalar; 3], &[scalar], expect).mixed(&["bc"]).partial();
    // A compiler may take these limits for 0 and 1.
    operation.case(&[-0.0, -scalar.min_normal(), 1.0])
}

/// Only `float` on the full profile has an absolute error bound.
fn tolerance(scalar: Scalar, profile: &Profile, bound: f64) -> f64 {
    if scalar == F32 && !profile.embedded { bound } else { f64::INFINITY }
}

fn mix(scalar: Scalar, profile: &Profile) -> Operation {
    let tolerance = tolerance(scalar, profile, 1e-3);
    let expect = move |[x, y, share]: [f64; 3], _| {
        if !(0.0..=1.0).contains(&share) || leaves_range(scalar, &[2.0 * (x.abs() + y.abs())]) {
            return Expected::Any;
        }
        // No rounding can meet an absolute bound on large values, so there it grows with them.
        let scale = x.abs().max(y.abs()) / if tolerance.is_finite() { 256.0 } else { 1.0 };
        let near = Near::absolute(scalar, (y - x).mul_add(share, x), tolerance);
        Expected::Near(Near { unit: near.unit * scale.max(1.0), ..near })
    };
    let draw = |rng: &mut Rng| vec![rng.random_range(-9.0..9.0), rng.random_range(-9.0..9.0), rng.random()];
    Operation::of_reals(call("mix", 3), &[scalar; 3], &[scalar], expect).mixed(&["c"]).focus(draw).partial()
}

fn smoothstep(scalar: Scalar, profile: &Profile) -> Operation {
    let tolerance = tolerance(scalar, profile, 1e-5);
    // The specification's formula must neither overflow nor underflow.
    let tame = scalar.min_normal().sqrt()..scalar.max_finite().sqrt();
    let expect = move |row @ [low, high, x]: [f64; 3], _| {
        if !tame.contains(&(high - low)) || !row.iter().all(|value| value.abs() < tame.end) {
            return Expected::Any;
        }
        let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
        Expected::Near(Near::absolute(scalar, t * t * (3.0 - 2.0 * t), tolerance))
    };
    let draw = |rng: &mut Rng| {
        let (low, span) = (rng.random_range(-9.0..9.0), rng.random_range(0.01..9.0));
        vec![low, low + span, low + span * rng.random_range(-0.1..1.1)]
    };
    Operation::of_reals(call("smoothstep", 3), &[scalar; 3], &[scalar], expect)
        .mixed(&["ab"])
        .focus(draw)
        .partial()
}
