//! The bounds of `float` functions under `-cl-unsafe-math-optimizations`.

use super::approximate::{Function, leaves_range};
use super::interval::{Interval, constant, point};
use crate::language::Scalar::F32;
use crate::language::expected::{Expected, Near};
use crate::language::operation::{Entry, Operation, family};
use crate::types::float::two_to;
use Rule::*;
use std::f64::consts::{FRAC_1_PI, PI};

const SECTION: &str = "Relative Error as ULPs, with unsafe math optimizations";

/// Just outside the range of the absolute bound, where a logarithm with such an error is most ULP off.
const HARD_LOGARITHMS: [f64; 1] = [0.388_792_57];

#[derive(Clone, Copy)]
enum Rule {
    Ulps(f64),
    /// The ordinary bound, for arguments whose magnitude is within so many binades of 1.
    Ordinary(i32),
    /// An absolute error of 2^-11, for arguments up to a magnitude.
    Wave(f64),
    /// The ordinary bound plus twice the argument.
    Exponential,
    /// An absolute error of 2^-21 from 0.5 to 2, and the ordinary bound elsewhere.
    Logarithm,
    /// 8192 ULP, or whatever a formula of relaxed steps can give.
    Derived(fn(f64, f64) -> Interval),
}

fn power(x: f64, y: f64) -> Interval {
    let magnitude = (point(y) * point(x.abs()).log2()).exp2();
    match x < 0.0 {
        true if y.abs() > two_to(24) => point(f64::NAN),
        true if y % 2.0 != 0.0 => -magnitude,
        _ => magnitude,
    }
}

fn root(x: f64, n: f64) -> Interval {
    let magnitude = (point(x.abs()).log2() / constant(n)).exp2();
    if x < 0.0 { -magnitude } else { magnitude }
}

fn atan2(y: f64, x: f64) -> Interval {
    let angle = (point(y) / point(x)).atan();
    if x < 0.0 { angle + constant(PI.copysign(y)) } else { angle }
}

/// `exp(x)` and `exp(-x)`, within the domain that `sinh` and `cosh` are defined for.
fn growth(x: f64) -> (Interval, Interval) {
    let x = if x.abs() <= 88.0 { x } else { f64::NAN };
    (point(x).exp(), point(-x).exp())
}

/// Near zero a derived function may return its argument, which is within 8192 ULP.
fn odd(x: f64, formula: Interval) -> Interval {
    if x.abs() <= two_to(-10) { point(x) } else { formula }
}

fn circular() -> Vec<(&'static str, Rule)> {
    vec![
        ("sin", Wave(PI)),
        ("cos", Wave(PI)),
        ("tan", Derived(|x, _| point(x).tan())),
        ("sinpi", Wave(1.0)),
        ("cospi", Wave(1.0)),
        ("tanpi", Derived(|x, _| (point(x) * constant(PI)).tan())),
        ("asin", Ulps(4096.0)),
        ("acos", Ulps(4096.0)),
        ("atan", Ulps(4096.0)),
        // 4096 ULP of an angle are within 8192 ULP of its quotient by pi, but for the product's rounding.
        ("asinpi", Ulps(8194.0)),
        ("acospi", Ulps(8194.0)),
        ("atanpi", Ulps(8194.0)),
        ("atan2", Derived(atan2)),
        ("atan2pi", Derived(|y, x| atan2(y, x) * constant(FRAC_1_PI))),
    ]
}

fn exponential() -> Vec<(&'static str, Rule)> {
    vec![
        ("exp", Exponential),
        ("exp2", Exponential),
        ("exp10", Derived(|x, _| (point(x) * point(10.0).log2()).exp2())),
        ("expm1", Derived(|x, _| point(x).exp() - point(1.0))),
        ("log", Logarithm),
        ("log2", Logarithm),
        ("log10", Logarithm),
        ("log1p", Derived(|x, _| (point(x) + point(1.0)).log())),
        ("sinh", Derived(|x, _| odd(x, point(0.5) * (growth(x).0 - growth(x).1)))),
        ("cosh", Derived(|x, _| point(0.5) * (growth(x).0 + growth(x).1))),
        ("tanh", Derived(|x, _| odd(x, (growth(x).0 - growth(x).1) / (growth(x).0 + growth(x).1)))),
        ("asinh", Derived(|x, _| (point(x) + (point(x) * point(x) + point(1.0)).sqrt()).log())),
        ("acosh", Derived(|x, _| (point(x) + (point(x) * point(x) - point(1.0)).sqrt()).log())),
        (
            "atanh",
            Derived(|x, _| odd(x, point(0.5) * ((point(1.0) + point(x)) / (point(1.0) - point(x))).log())),
        ),
    ]
}

fn powers() -> Vec<(&'static str, Rule)> {
    vec![
        ("recip", Ordinary(126)),
        ("divide", Ordinary(62)),
        ("pow", Derived(power)),
        ("pown", Derived(power)),
        ("powr", Derived(power)),
        ("rootn", Derived(root)),
        ("cbrt", Derived(|x, _| root(x, 3.0))),
    ]
}

impl Rule {
    /// `ordinary` is the function's bound without the option. Edge cases are not kept, nor the sign of zero.
    fn expect(self, function: &Function, row @ [x, y, _]: [f64; 3], ordinary: f64) -> Expected {
        let value = function.quick(row);
        let ulps = |bound| Some(Near::ulps(F32, value, bound));
        let arguments = &row[..function.arity()];
        let near = match self {
            _ if leaves_range(F32, &[x, y, value]) => None,
            Ulps(bound) => ulps(bound),
            Ordinary(binades) => {
                let tame = |value: &f64| (two_to(-binades)..=two_to(binades)).contains(&value.abs());
                ulps(ordinary).filter(|_| arguments.iter().all(tame))
            }
            Wave(greatest) => (x.abs() <= greatest).then(|| Near::absolute(F32, value, two_to(-11))),
            Exponential => ulps(ordinary + (2.0 * x).abs().floor()),
            Logarithm if (0.5..=2.0).contains(&x) => Some(Near::absolute(F32, value, two_to(-21))),
            Logarithm => ulps(ordinary),
            Derived(formula) => {
                let Interval(low, high) = formula(x, y);
                let reach = (value - low).max(high - value) / F32.ulp(value);
                ulps(reach.max(8192.0)).filter(|_| !reach.is_nan())
            }
        };
        near.map_or(Expected::Any, Expected::Near)
    }

    fn operation(self, function: &Function, embedded: bool) -> Operation {
        let ordinary = function.bounds[usize::from(embedded)];
        let operation = function.operation("", F32, move |own, row| self.expect(own, row, ordinary));
        let hard = if matches!(self, Logarithm) { &HARD_LOGARITHMS[..] } else { &[] };
        let listed = hard.iter().map(|&x| vec![F32.nearest(x)]).collect();
        Operation { cases: Vec::new(), listed, ..operation }.partial().flushing(vec![F32]).since((2, 0))
    }
}

pub(super) fn entries() -> Vec<Entry> {
    let entry = |(name, rule): (&'static str, Rule)| {
        Entry::new(name, &[F32], move |_, profile| {
            vec![rule.operation(&Function::named(name), profile.embedded)]
        })
    };
    let sincos = Entry::new("sincos", &[F32], |_, _| {
        let pair = ["sin", "cos"].map(Function::named);
        let expect = move |row, slot: usize| Wave(PI).expect(&pair[slot], row, 0.0);
        vec![
            Operation::of_reals("r = sincos({a}, &s)", &[F32], &[F32; 2], expect)
                .partial()
                .heavy()
                .since((2, 0)),
        ]
    });
    let families = [
        family("trigonometric", SECTION, circular().into_iter().map(entry).chain([sincos]).collect()),
        family("exponential", SECTION, exponential().into_iter().map(entry).collect()),
        family("power", SECTION, powers().into_iter().map(entry).collect()),
    ];
    families.into_iter().flatten().collect()
}
