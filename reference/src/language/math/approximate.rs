//! Functions that may be some ULP off: what a row of their table holds, and its operation.

use super::table;
use crate::language::Scalar::{self, F16, F32, I32};
use crate::language::big::Big;
use crate::language::expected::{Expected, Near};
use crate::language::operation::{Entry, Operation, call, reals};
use crate::language::sweep::FastReference;
use crate::language::{Profile, Rng};
use crate::types::float::Rounding;
use rand::RngExt;

/// The bounds in ULP: `float`, `float` on the embedded profile, `double`, `half`, and `half` on the
/// embedded profile. Zero means correctly rounded, and infinity that there is none.
pub(super) type Bounds = [f64; 5];

pub(super) fn bound(bounds: Bounds, scalar: Scalar, profile: &Profile) -> f64 {
    match scalar {
        F32 => bounds[usize::from(profile.embedded)],
        F16 => bounds[3 + usize::from(profile.embedded)],
        _ => bounds[2],
    }
}

/// A function in `f64`, at most one ULP off, and to 192 bits for finite arguments and results.
#[derive(Clone, Copy)]
pub(super) enum Reference {
    Unary(fn(f64) -> f64, fn(f64) -> Big),
    Binary(fn(f64, f64) -> f64, fn(f64, f64) -> Big),
}

/// Whether the specification prescribes `value` for these arguments, so that no error is allowed.
pub(super) type Prescribed = fn(&[f64], f64) -> bool;
pub(super) type Focus = fn(Scalar, &mut Rng) -> Vec<f64>;

/// A row of the table.
#[derive(Clone)]
pub(super) struct Function {
    pub name: &'static str,
    pub bounds: Bounds,
    pub reference: Reference,
    pub prescribed: Prescribed,
    /// Its code, if it is an operator.
    pub code: Option<&'static str>,
    /// Whether its second argument is an `int`.
    pub counts: bool,
    pub fast_reference: Option<FastReference>,
    pub focus: Option<Focus>,
    pub cases: &'static [[f64; 2]],
    /// Literal second arguments that compilers have rules for.
    pub literals: &'static [f64],
}

impl Function {
    pub fn named(name: &str) -> Self {
        table::all().into_iter().find(|function| function.name == name).expect("the table has the function")
    }

    pub fn arity(&self) -> usize {
        if matches!(self.reference, Reference::Unary(..)) { 1 } else { 2 }
    }

    pub fn quick(&self, [x, y, _]: [f64; 3]) -> f64 {
        match self.reference {
            Reference::Unary(quick, _) => quick(x),
            Reference::Binary(quick, _) => quick(x, y),
        }
    }

    pub fn precise(&self, [x, y, _]: [f64; 3]) -> Big {
        match self.reference {
            Reference::Unary(_, precise) => precise(x),
            Reference::Binary(_, precise) => precise(x, y),
        }
    }

    pub fn expect(&self, scalar: Scalar, arguments: [f64; 3], bound: f64) -> Expected {
        let value = self.quick(arguments);
        if value.is_nan() || (self.prescribed)(&arguments[..self.arity()], value) {
            Expected::Exactly(value)
        } else if bound == 0.0 {
            // Only quotients and square roots come here, and rounding those twice does no harm.
            scalar.rounded(value, &[Rounding::NearestEven])
        } else if bound.is_infinite() {
            Expected::Near(Near::unbounded(scalar, value))
        } else {
            Expected::Near(Near::ulps(scalar, value, bound))
        }
    }

    /// Its operation under the name with `prefix`, judged by `expect`.
    pub fn operation(
        &self,
        prefix: &str,
        scalar: Scalar,
        expect: impl Fn(&Self, [f64; 3]) -> Expected + Send + Sync + 'static,
    ) -> Operation {
        let types = [scalar, if self.counts { I32 } else { scalar }][..self.arity()].to_vec();
        let operator = self.code.filter(|_| prefix.is_empty());
        let code =
            operator.map_or_else(|| call(&format!("{prefix}{}", self.name), self.arity()), str::to_owned);
        let (own, again) = (self.clone(), self.clone());
        let mut operation = Operation::of_reals(code, &types, &[scalar], move |row, _| expect(&own, row));
        operation.precise = Some(Box::new(move |row, _| again.precise(reals(&types, row))));
        operation.heavy = operator.is_none();
        if let Some(focus) = self.focus {
            operation = operation.focus(move |rng| focus(scalar, rng));
        }
        self.cases
            .iter()
            .fold(operation, |operation, case| operation.case(case))
            .literals(self.arity() - 1, self.literals)
    }

    /// Its operation with the bound that the device is held to.
    pub fn bounded(&self, scalar: Scalar, profile: &Profile) -> Operation {
        let exact =
            profile.exact_division && scalar == F32 && ["divide", "recip", "sqrt"].contains(&self.name);
        let bound = if exact { 0.0 } else { bound(self.bounds, scalar, profile) };
        let finite_only = self.code.is_some() && profile.finite_only.contains(&scalar);
        let modes = profile.default_modes(scalar);
        let operation = self.operation("", scalar, move |own, row| match own.expect(scalar, row, bound) {
            _ if finite_only && leaves_range(scalar, &[row[0], row[1], own.quick(row)]) => Expected::Any,
            Expected::Rounded(_) => scalar.rounded(own.quick(row), modes),
            expected => expected,
        });
        let mixed: &[&str] = if self.name == "divide" { &["a", "b"] } else { &[] };
        Operation {
            fast_reference: self.fast_reference.filter(|_| bound > 0.0 && bound.is_finite()),
            ..operation
        }
        .mixed(mixed)
    }

    pub fn entry(self) -> Entry {
        Entry::new(self.name, Scalar::FLOATS, move |scalar, profile| vec![self.bounded(scalar, profile)])
    }
}

/// Whether any value is NaN, infinite, or too great for the type.
pub(super) fn leaves_range(scalar: Scalar, values: &[f64]) -> bool {
    values.iter().any(|value| value.is_nan() || value.abs() > scalar.max_finite())
}

const REDUCED: [&str; 14] = [
    "cos", "divide", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "recip", "rsqrt", "sin", "sqrt",
    "tan",
];

/// The `half_` and `native_` forms.
pub(super) fn reduced() -> Vec<Entry> {
    let entry = |prefix: &str, name: &'static str, form: fn(&Function) -> Operation| {
        Entry::new(format!("{prefix}{name}"), &[F32], move |_, _| {
            vec![form(&Function::named(name)).flushing(vec![F32])]
        })
    };
    let halves = REDUCED.map(|name| entry("half_", name, half));
    halves.into_iter().chain(REDUCED.map(|name| entry("native_", name, native))).collect()
}

fn half(function: &Function) -> Operation {
    let greatest = if ["cos", "sin", "tan"].contains(&function.name) { 65536.0 } else { f64::INFINITY };
    let operation = function.operation("half_", F32, move |own, row| {
        if row[0].abs() > greatest { Expected::Any } else { own.expect(F32, row, 8192.0) }
    });
    Operation { fast_reference: function.fast_reference, ..operation }
}

/// Range and accuracy are implementation-defined, so the error is only measured, on a modest range.
fn native(function: &Function) -> Operation {
    const MODEST: std::ops::RangeInclusive<f64> = 0.125..=1.5;
    let mut operation = function.operation("native_", F32, |own, row| {
        if row[..own.arity()].iter().all(|value| MODEST.contains(value)) {
            Expected::Near(Near::unbounded(F32, own.quick(row)))
        } else {
            Expected::Any
        }
    });
    (operation.cases, operation.literals) = (Vec::new(), Vec::new());
    operation.focus(|rng| vec![rng.random_range(MODEST), rng.random_range(MODEST)]).partial()
}
