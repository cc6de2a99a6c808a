//! The geometric functions. Their references are computed to 192 bits, where nothing overflows.

use super::approximate::leaves_range;
use crate::language::Profile;
use crate::language::Scalar::{self, F16, F32};
use crate::language::big::{Big, big};
use crate::language::expected::{Expected, Near};
use crate::language::operation::{Entry, Operation, call};
use crate::types::float::two_to;

/// What a reference knows of its operation.
#[derive(Clone, Copy)]
struct Setting {
    scalar: Scalar,
    lanes: usize,
    /// In ULP, or for products in epsilons of the greatest component's square.
    bound: f64,
    flushes: bool,
}

type Reference = fn(Setting, &[f64], usize) -> Expected;

/// A bound as a constant and a multiple of the vector's length, for `half`, `float` and `double`.
type Bounds = [(f64, f64); 3];

struct Row {
    name: &'static str,
    arguments: usize,
    gives_vector: bool,
    bounds: Bounds,
    reference: Reference,
}

pub(super) fn entries() -> Vec<Entry> {
    let row = |name, arguments, gives_vector, bounds, reference| Row {
        name,
        arguments,
        gives_vector,
        bounds,
        reference,
    };
    let rows = [
        row("dot", 2, false, [(-1., 2.); 3], dot),
        row("cross", 2, true, [(3., 0.); 3], cross),
        row("length", 1, false, [(0.25, 0.5), (2.75, 0.5), (5.5, 1.)], length),
        row("distance", 2, false, [(0., 2.), (2.5, 2.), (5.5, 2.)], length),
        row("normalize", 1, true, [(1., 1.), (2., 1.), (4.5, 1.)], normalize),
        row("fast_length", 1, false, [(8191.5, 1.); 3], |s, row, slot| fast(length, s, row, slot)),
        row("fast_distance", 2, false, [(8191.5, 2.); 3], |s, row, slot| fast(length, s, row, slot)),
        row("fast_normalize", 1, true, [(8192., 1.); 3], |s, row, slot| fast(normalize, s, row, slot)),
    ];
    let entry = |row: Row| {
        let types = if row.name.starts_with("fast_") { &[F32] } else { Scalar::FLOATS };
        let lengths = if row.name == "cross" { 3..=4 } else { 1..=4 };
        Entry::new(row.name, types, move |t, profile| {
            lengths.clone().map(|lanes| row.operation(t, lanes, profile)).collect()
        })
    };
    rows.map(entry).into()
}

impl Row {
    fn operation(&self, scalar: Scalar, lanes: usize, profile: &Profile) -> Operation {
        let (constant, each) = self.bounds[scalar as usize - F16 as usize];
        let bound = if profile.embedded { f64::INFINITY } else { constant + each * lanes as f64 };
        let setting = Setting { scalar, lanes, bound, flushes: profile.flushed.contains(&scalar) };
        let reference = self.reference;
        let expect = move |row: &[u64], slot| {
            reference(setting, &row.iter().map(|&bits| scalar.real(bits)).collect::<Vec<_>>(), slot)
        };
        Operation::new(call(self.name, self.arguments), &vec![scalar; self.arguments], &[scalar], expect)
            .lanes(&[lanes; 2], if self.gives_vector { lanes } else { 1 })
            .variant(scalar.vector_name(lanes))
    }
}

fn total(terms: impl Iterator<Item = Big>) -> Big {
    terms.fold(big(0.0), |sum, term| sum + term)
}

/// A sum of products, to an absolute bound. Nothing is prescribed once a product may overflow.
fn products(setting: Setting, row: &[f64], exact: impl FnOnce() -> Big) -> Expected {
    let scalar = setting.scalar;
    let square = row.iter().fold(0.0, |most: f64, value| most.max(value * value));
    if leaves_range(scalar, row) || leaves_range(scalar, &[square * setting.lanes as f64]) {
        return Expected::Any;
    }
    // Below this, rounding or flushing a product costs more than the bound allows.
    let least = if setting.flushes { scalar.min_normal() } else { scalar.real(1) };
    let near = Near::ulps(scalar, 0.0, setting.bound);
    Expected::Near(Near { unit: (square * scalar.epsilon()).max(least), ..near }.around(exact()))
}

fn dot(setting: Setting, row: &[f64], _: usize) -> Expected {
    let (a, b) = row.split_at(setting.lanes);
    products(setting, row, || total(a.iter().zip(b).map(|(&x, &y)| big(x) * big(y))))
}

fn cross(setting: Setting, row: &[f64], slot: usize) -> Expected {
    let (a, b) = row.split_at(setting.lanes);
    let (next, last) = ((slot + 1) % 3, (slot + 2) % 3);
    if slot == 3 {
        return Expected::Rounded(vec![0.0, -0.0]);
    }
    products(setting, &[&a[..3], &b[..3]].concat(), || {
        big(a[next]) * big(b[last]) - big(a[last]) * big(b[next])
    })
}

/// The components of one vector, or of the difference of two.
fn components(setting: Setting, row: &[f64]) -> impl Iterator<Item = Big> {
    (0..setting.lanes).map(move |lane| big(row[lane]) - big(*row.get(lane + setting.lanes).unwrap_or(&0.0)))
}

fn norm(setting: Setting, row: &[f64]) -> Big {
    total(components(setting, row).map(|component| component.squared())).sqrt()
}

fn within_ulps(setting: Setting, exact: Big) -> Expected {
    Expected::Near(Near::ulps(setting.scalar, exact.to_f64(), setting.bound).around(exact))
}

fn length(setting: Setting, row: &[f64], _: usize) -> Expected {
    if leaves_range(setting.scalar, row) {
        return Expected::Any;
    }
    let mut expected = within_ulps(setting, norm(setting, row));
    // Each difference may be flushed as well.
    let lost = |component: Big| setting.scalar.is_subnormal(component.to_f64());
    if let Expected::Near(near) = &mut expected
        && setting.flushes
        && row.len() > setting.lanes
        && components(setting, row).any(lost)
    {
        near.unit = near.unit.max(setting.scalar.min_normal());
    }
    expected
}

fn normalize(setting: Setting, row: &[f64], slot: usize) -> Expected {
    if row.iter().any(|value| value.is_nan()) {
        Expected::Exactly(f64::NAN)
    } else if row.iter().all(|&value| value == 0.0) {
        Expected::Exactly(row[slot])
    } else if row.iter().any(|value| value.is_infinite()) {
        let direction = |value: &f64| if value.is_infinite() { value.signum() } else { 0.0 * value };
        normalize(setting, &row.iter().map(direction).collect::<Vec<_>>(), slot)
    } else {
        within_ulps(setting, big(row[slot]) / norm(setting, row))
    }
}

/// The `fast_` forms sum squares as they are, so those must be normal or zero.
fn fast(reference: Reference, setting: Setting, row: &[f64], slot: usize) -> Expected {
    let tame = |value: f64| value == 0.0 || (two_to(-62)..two_to(62)).contains(&value.abs());
    if !leaves_range(F32, row) && components(setting, row).all(|component| tame(component.to_f64())) {
        reference(setting, row, slot)
    } else {
        Expected::Any
    }
}
