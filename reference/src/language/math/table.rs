//! The functions that may be some ULP off: bounds, references, prescribed results and hard inputs.

use super::approximate::Reference::{Binary, Unary};
use super::approximate::{Bounds, Focus, Function, Prescribed, Reference};
use super::precise;
use crate::language::big::{Big, big, pi};
use crate::language::sweep::FastReference;
use crate::language::{Rng, Scalar};
use crate::types::float::two_to;
use pxfm::*;
use rand::RngExt;
use std::f64::consts::FRAC_PI_2;

const INFINITY: f64 = f64::INFINITY;

pub(super) fn all() -> Vec<Function> {
    let families =
        [trigonometric(), inverse_trigonometric(), hyperbolic(), exponential(), power(), special()];
    families.into_iter().chain([quotients(), angles()]).flatten().collect()
}

pub(super) fn trigonometric() -> Vec<Function> {
    vec![
        unary("sin", [4., 4., 4., 2., 2.], f_sin, |x| big(x).sin()).circular(FastReference::Sine),
        unary("cos", [4., 4., 4., 2., 2.], f_cos, |x| big(x).cos()).circular(FastReference::Cosine),
        unary("tan", [5., 5., 5., 2.5, 3.], f_tan, |x| big(x).tan()).circular(FastReference::Tangent),
        unary("sinpi", [4., 4., 4., 2., 2.], sinpi, precise::sinpi).prescribed(zeros_and_poles),
        unary("cospi", [4., 4., 4., 2., 2.], cospi, precise::cospi).prescribed(zeros_and_poles),
        unary("tanpi", [6., 6., 6., 2., 3.], tanpi, |x| precise::sinpi(x) / precise::cospi(x))
            .prescribed(zeros_and_poles),
    ]
}

pub(super) fn inverse_trigonometric() -> Vec<Function> {
    let at_one: Prescribed = |x, _| x[0] == 1.0;
    let zero_at_ends: Prescribed = |x, value| value == 0.0 && at_ends(x, value);
    vec![
        unary("asin", [4., 4., 4., 2., 3.], f_asin, |x| big(x).asin()),
        unary("acos", [4., 4., 4., 2., 3.], f_acos, |x| big(x).acos()).prescribed(at_one),
        unary("atan", [5., 5., 5., 2., 3.], f_atan, |x| big(x).atan()).prescribed(zero_at_ends),
        unary("asinpi", [5., 5., 5., 2., 3.], f_asinpi, |x| big(x).asin() / pi()),
        unary("acospi", [5., 5., 5., 2., 3.], f_acospi, |x| big(x).acos() / pi()).prescribed(at_one),
        unary("atanpi", [5., 5., 5., 2., 3.], f_atanpi, |x| big(x).atan() / pi()),
        binary("atan2", [6., 6., 6., 2., 3.], f_atan2, precise::atan2).prescribed(zero_at_ends),
        binary("atan2pi", [6., 6., 6., 2., 3.], atan2pi, |y, x| precise::atan2(y, x) / pi()),
    ]
}

pub(super) fn hyperbolic() -> Vec<Function> {
    vec![
        unary("sinh", [4., 4., 4., 2., 3.], f_sinh, |x| big(x).sinh()),
        unary("cosh", [4., 4., 4., 2., 3.], f_cosh, |x| big(x).cosh()),
        unary("tanh", [5., 5., 5., 2., 3.], f_tanh, precise::tanh),
        unary("asinh", [4., 4., 4., 2., 3.], f_asinh, |x| big(x).asinh()),
        unary("acosh", [4., 4., 4., 2., 3.], f_acosh, |x| big(x).acosh()).prescribed(at_ends_and_one),
        unary("atanh", [5., 5., 5., 2., 3.], f_atanh, |x| big(x).atanh()).prescribed(at_ends_and_one),
    ]
}

pub(super) fn exponential() -> Vec<Function> {
    const BOUNDS: Bounds = [3., 4., 3., 2., 3.];
    vec![
        unary("exp", BOUNDS, f_exp, |x| big(x).exp()),
        unary("exp2", BOUNDS, f_exp2, |x| precise::pow(2.0, x)),
        unary("exp10", BOUNDS, f_exp10, |x| precise::pow(10.0, x)).prescribed(at_infinity),
        unary("expm1", BOUNDS, f_expm1, precise::expm1),
        unary("log", BOUNDS, f_log, |x| big(x).ln()).prescribed(at_ends_and_one),
        unary("log2", BOUNDS, f_log2, |x| big(x).ln() / big(2.0).ln()).prescribed(at_ends_and_one),
        unary("log10", BOUNDS, f_log10, |x| big(x).ln() / big(10.0).ln()).prescribed(at_ends_and_one),
        unary("log1p", [2., 4., 2., 2., 3.], f_log1p, precise::log1p)
            .prescribed(|x, value| x[0] == -1.0 || at_ends(x, value)),
    ]
}

pub(super) fn power() -> Vec<Function> {
    const BOUNDS: Bounds = [16., 16., 16., 4., 5.];
    let of_one: Prescribed = |x, value| x[0] == 1.0 || at_ends(x, value);
    let general = binary("pow", BOUNDS, pow, precise::pow).prescribed(of_one).focus(power_in_range);
    let powr = binary("powr", BOUNDS, powr, precise::pow).prescribed(of_one).focus(power_in_range);
    let pown = binary("pown", BOUNDS, pow, precise::pow).focus(power_in_range);
    let rootn = binary("rootn", BOUNDS, rootn, precise::rootn);
    vec![
        Function { cases: &[[-INFINITY, INFINITY]], literals: &[0.5, 2.0, -1.0], ..general },
        Function { cases: &[[2.0, 3.0]], literals: &[0.5, 2.0], ..powr },
        Function { counts: true, literals: &[2.0, -3.0], ..pown },
        Function { counts: true, cases: &[[8.0, 3.0]], literals: &[2.0, 3.0], ..rootn },
        unary("sqrt", [3., 4., 0., 1.5, 1.5], f64::sqrt, |x| big(x).sqrt()),
        unary("rsqrt", [2., 4., 2., 1., 1.], rsqrt, |x| big(1.0) / big(x).sqrt()),
        unary("cbrt", [2., 4., 2., 2., 2.], f_cbrt, |x| precise::rootn(x, 3.0)),
        binary("hypot", [4., 4., 4., 2., 3.], libm::hypot, |x, y| {
            (big(x).squared() + big(y).squared()).sqrt()
        }),
    ]
}

pub(super) fn special() -> Vec<Function> {
    const BOUNDS: Bounds = [16., 16., 16., 4., 4.];
    vec![
        unary("erf", BOUNDS, f_erf, precise::erf),
        unary("erfc", BOUNDS, f_erfc, precise::erfc)
            .prescribed(at_infinity)
            .focus(|_, rng| within(28.0, rng)),
        unary("tgamma", BOUNDS, tgamma, precise::tgamma).focus(gamma_in_range),
        unary("lgamma", [INFINITY; 5], libm::lgamma, precise::lgamma)
            .prescribed(|x, _| x[0].is_infinite() || (x[0] <= 2.0 && x[0].fract() == 0.0))
            .focus(gamma_in_range),
    ]
}

/// The operators `/` and `1 /`.
pub(super) fn quotients() -> Vec<Function> {
    const BOUNDS: Bounds = [2.5, 3., 0., 1., 1.];
    let divide = binary("divide", BOUNDS, |x, y| x / y, |x, y| big(x) / big(y));
    let recip = unary("recip", BOUNDS, f64::recip, |x| big(1.0) / big(x));
    vec![
        Function { code: Some("r = {a} / {b}"), literals: &[3.0, 2.0, 0.0, -1.0, 1e38], ..divide },
        Function { code: Some("r = 1 / {a}"), ..recip },
    ]
}

/// `degrees` and `radians`, whose factors are given to 106 bits.
pub(super) fn angles() -> Vec<Function> {
    let degrees = |x| times(x, 57.29577951308232, -1.9878495670576283e-15);
    let radians = |x| times(x, 0.017453292519943295, 2.9486522708701687e-19);
    vec![
        unary("degrees", [2.; 5], degrees, |x| big(x) * big(180.0) / pi()).prescribed(at_infinity),
        unary("radians", [2.; 5], radians, |x| big(x) * pi() / big(180.0)).prescribed(at_infinity),
    ]
}

fn row(
    name: &'static str,
    bounds: Bounds,
    reference: Reference,
    fast_reference: Option<FastReference>,
) -> Function {
    let (cases, literals) = (&[], &[]);
    Function {
        name,
        bounds,
        reference,
        prescribed: at_ends,
        code: None,
        counts: false,
        fast_reference,
        focus: None,
        cases,
        literals,
    }
}

fn unary(name: &'static str, bounds: Bounds, quick: fn(f64) -> f64, precise: fn(f64) -> Big) -> Function {
    row(name, bounds, Unary(quick, precise), Some(FastReference::Each(quick)))
}

fn binary(
    name: &'static str,
    bounds: Bounds,
    quick: fn(f64, f64) -> f64,
    precise: fn(f64, f64) -> Big,
) -> Function {
    row(name, bounds, Binary(quick, precise), None)
}

impl Function {
    fn prescribed(self, prescribed: Prescribed) -> Self {
        Self { prescribed, ..self }
    }

    fn focus(self, focus: Focus) -> Self {
        Self { focus: Some(focus), ..self }
    }

    fn circular(self, fast_reference: FastReference) -> Self {
        Self { fast_reference: Some(fast_reference), ..self }.focus(near_right_angle)
    }
}

// Which results C99 F.9 and the additional requirements prescribe.

fn at_ends(arguments: &[f64], _: f64) -> bool {
    arguments.iter().any(|&x| x == 0.0 || x.is_infinite())
}

fn at_ends_and_one(arguments: &[f64], value: f64) -> bool {
    arguments[0].abs() == 1.0 || at_ends(arguments, value)
}

fn at_infinity(arguments: &[f64], _: f64) -> bool {
    arguments[0].is_infinite()
}

fn zeros_and_poles(arguments: &[f64], value: f64) -> bool {
    value == 0.0 || value.is_infinite() || at_ends(arguments, value)
}

// Where functions are hard to get right.

fn within(limit: f64, rng: &mut Rng) -> Vec<f64> {
    vec![rng.random_range(-limit..limit)]
}

/// Reducing such an angle cancels most of its bits. The last two are the worst for `float` and `double`.
fn near_right_angle(scalar: Scalar, rng: &mut Rng) -> Vec<f64> {
    let most = two_to(rng.random_range(1..scalar.precision().min(scalar.max_exponent())));
    vec![match rng.random_range(0..200) {
        0 => 16367173.0 * two_to(72),
        1 => 6381956970095103.0 * two_to(797),
        _ => rng.random_range(-most..most).round() * FRAC_PI_2,
    }]
}

/// A base and an exponent whose power lies anywhere in the type's range, or just outside.
fn power_in_range(scalar: Scalar, rng: &mut Rng) -> Vec<f64> {
    let base = scalar.real(scalar.draw([1, 2, 2, 6][rng.random_range(0..4)], rng));
    let target =
        rng.random_range(f64::from(scalar.least_exponent() - 2)..f64::from(scalar.max_exponent() + 3));
    let exponent = target / base.abs().log2();
    vec![base, if base < 0.0 { exponent.round() } else { exponent }]
}

fn gamma_in_range(scalar: Scalar, rng: &mut Rng) -> Vec<f64> {
    within(8.0 + 0.2 * f64::from(scalar.max_exponent()), rng)
}

// References that `pxfm` lacks, or whose edge cases OpenCL C defines otherwise.

fn sinpi(x: f64) -> f64 {
    if x.fract() == 0.0 { 0f64.copysign(x) } else { f_sinpi(x) }
}

fn cospi(x: f64) -> f64 {
    if x.fract().abs() == 0.5 { 0.0 } else { f_cospi(x) }
}

fn tanpi(x: f64) -> f64 {
    let even = x.floor() % 2.0 == 0.0;
    match x.fract().abs() {
        0.0 => 0f64.copysign(if even { x } else { -x }),
        0.5 => INFINITY.copysign(if even { 1.0 } else { -1.0 }),
        _ => f_tanpi(x),
    }
}

fn atan2pi(y: f64, x: f64) -> f64 {
    if at_ends(&[y, x], 0.0) {
        // These angles are multiples of a quarter.
        (libm::atan2(y, x) / FRAC_PI_2 * 2.0).round() / 4.0
    } else {
        f_atan2pi(y, x)
    }
}

/// `libm` has C99's edge cases, but is hundreds of ULP off for exponents past 2^31.
fn pow(x: f64, y: f64) -> f64 {
    let ordinary = x.is_finite() && y.is_finite() && x != 0.0;
    if ordinary { f_pow(x, y) } else { libm::pow(x, y) }
}

fn powr(x: f64, y: f64) -> f64 {
    let indeterminate = (y == 0.0 && at_ends(&[x], 0.0)) || (x == 1.0 && y.is_infinite());
    if x < 0.0 || x.is_nan() || y.is_nan() || indeterminate { f64::NAN } else { pow(x.abs(), y) }
}

fn rootn(x: f64, n: f64) -> f64 {
    let odd = n % 2.0 != 0.0;
    if n == 0.0 || (x < 0.0 && !odd) {
        return f64::NAN;
    }
    // The exponent's rounding error is magnified by the logarithm, so it is put back.
    let exponent = n.recip();
    let lost = (-exponent).mul_add(n, 1.0) / n * x.abs().ln();
    let root = f_pow(x.abs(), exponent);
    let root = if lost.is_finite() && root.is_finite() { root.mul_add(lost, root) } else { root };
    if odd { root.copysign(x) } else { root }
}

fn rsqrt(x: f64) -> f64 {
    if x > 0.0 && x.is_finite() { f_rsqrt(x) } else { x.sqrt().recip() }
}

fn tgamma(x: f64) -> f64 {
    if x == 0.0 {
        x.recip()
    } else if x < 0.0 && x == x.floor() {
        f64::NAN
    } else {
        f_tgamma(x)
    }
}

fn times(x: f64, high: f64, low: f64) -> f64 {
    if x.is_finite() { x.mul_add(high, x * low) } else { x }
}
