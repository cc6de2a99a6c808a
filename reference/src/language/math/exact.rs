//! The math functions that allow no error, and those with a second result behind a pointer.

use super::approximate::{Function, bound};
use super::arithmetic::sum;
use crate::language::Scalar::{self, F32, I32};
use crate::language::expected::Expected::{self, Exactly};
use crate::language::operation::{Entry, Operation, SCALAR, call, reals};
use crate::language::sweep::FastReference;
use crate::language::{Profile, Rng};
use rand::RngExt;

/// From here on, a `float` counts as one of the greatest.
const GREATEST: f64 = 3.402e38;

pub(super) fn unary(name: &'static str, function: fn(f64) -> f64) -> Entry {
    Entry::new(name, Scalar::FLOATS, move |t, _| {
        let operation =
            Operation::of_reals(call(name, 1), &[t], &[t], move |[x, ..], _| Exactly(function(x)));
        // Compilers fold these, and some lose a literal NaN on the way.
        vec![Operation { fast_reference: Some(FastReference::Each(function)), ..operation }.case(&[f64::NAN])]
    })
}

pub(super) fn binary(
    name: &'static str,
    mixed: &'static [&'static str],
    expect: fn(f64, f64) -> Expected,
) -> Entry {
    Entry::new(name, Scalar::FLOATS, move |t, _| {
        vec![Operation::of_reals(call(name, 2), &[t; 2], &[t], move |[x, y, _], _| expect(x, y)).mixed(mixed)]
    })
}

/// `chosen` among `values`. C99 lets either zero count as the greater.
pub(super) fn extreme(chosen: f64, values: &[f64]) -> Expected {
    if chosen == 0.0 && values.iter().any(|value| value.to_bits() == (-chosen).to_bits()) {
        Expected::Rounded(vec![0.0, -0.0])
    } else {
        Exactly(chosen)
    }
}

pub(super) fn whole() -> Vec<Entry> {
    let nan = Entry::new("nan", Scalar::FLOATS, |t, _| {
        vec![Operation::new(call("nan", 1), &[t.unsigned()], &[t], |_, _| Expected::QuietNan)]
    });
    vec![
        unary("ceil", f64::ceil),
        unary("floor", f64::floor),
        unary("trunc", f64::trunc),
        unary("round", f64::round),
        unary("rint", f64::round_ties_even),
        unary("fabs", f64::abs),
        binary("copysign", &[], |x, y| Exactly(x.copysign(y))),
        binary("fmax", &["b"], |x, y| extreme(x.max(y), &[x, y])),
        binary("fmin", &["b"], |x, y| extreme(x.min(y), &[x, y])),
        binary("maxmag", &[], |x, y| extreme(by_magnitude(x, y, x.max(y), [y, x]), &[x, y])),
        binary("minmag", &[], |x, y| extreme(by_magnitude(x, y, x.min(y), [x, y]), &[x, y])),
        nan,
    ]
}

fn by_magnitude(x: f64, y: f64, otherwise: f64, [if_less, if_greater]: [f64; 2]) -> f64 {
    match x.abs().partial_cmp(&y.abs()) {
        Some(std::cmp::Ordering::Less) => if_less,
        Some(std::cmp::Ordering::Greater) => if_greater,
        _ => otherwise,
    }
}

pub(super) fn parts() -> Vec<Entry> {
    let remainder = |t, _: &Profile| {
        let mut operation = rest("remainder", t, |x, y| remquo(x, y).0);
        if t == F32 {
            operation.literals_apart = |row| (GREATEST..=f32::MAX.into()).contains(&F32.real(row[0]).abs());
        }
        vec![operation]
    };
    vec![
        Entry::new("fmod", Scalar::FLOATS, |t, _| vec![rest("fmod", t, libm::fmod)]),
        Entry::new("remainder", Scalar::FLOATS, remainder),
        unary("logb", logb),
        Entry::new("ilogb", Scalar::FLOATS, |t, _| ilogb(t)),
        Entry::new("ldexp", Scalar::FLOATS, |t, profile| vec![ldexp(t, profile)]),
        Entry::new("nextafter", Scalar::FLOATS, |t, profile| vec![nextafter(t, profile)]),
    ]
}

fn rest(name: &str, t: Scalar, function: fn(f64, f64) -> f64) -> Operation {
    let expect = move |[x, y, _]: [f64; 3], _| Exactly(function(x, y));
    let operation = Operation::of_reals(call(name, 2), &[t; 2], &[t], expect).heavy();
    operation.focus(move |rng| near_multiple(t, rng)).literals(1, &[1.0, 3.0])
}

pub(super) fn greatest_dividend() -> Entry {
    Entry::new("remainder", &[F32], |t, _| {
        let (operation, greatest) = (rest("remainder", t, |x, y| remquo(x, y).0), t.max_finite());
        vec![operation.widths(SCALAR).case(&[greatest, 3.0]).literals(0, &[greatest, -greatest, GREATEST])]
    })
}

/// A dividend at or half-way between multiples of its divisor.
fn near_multiple(scalar: Scalar, rng: &mut Rng) -> Vec<f64> {
    let divisor = scalar.real(scalar.draw([2, 5, 7, 9][rng.random_range(0..4)], rng));
    vec![divisor * f64::from(rng.random_range(-600..600)) / 2.0, divisor]
}

/// The remainder, and the low seven bits of the quotient's magnitude. Each step is exact.
pub(super) fn remquo(x: f64, y: f64) -> (f64, u64) {
    if !x.is_finite() || y.is_nan() || y == 0.0 {
        return (f64::NAN, 0);
    }
    let divisor = y.abs();
    let (mut rest, mut quotient) = (libm::fmod(x.abs(), divisor * 128.0), 0);
    for bit in [64, 32, 16, 8, 4, 2, 1] {
        if rest >= divisor * bit as f64 {
            (rest, quotient) = (rest - divisor * bit as f64, quotient + bit);
        }
    }
    if rest > divisor - rest || (rest == divisor - rest && quotient % 2 == 1) {
        (rest, quotient) = (rest - divisor, quotient + 1);
    }
    (if x.is_sign_negative() { -rest } else { rest }, quotient % 128)
}

fn logb(x: f64) -> f64 {
    match x.abs() {
        0.0 => f64::NEG_INFINITY,
        magnitude if magnitude.is_finite() => libm::ilogb(x).into(),
        magnitude => magnitude,
    }
}

fn ilogb(scalar: Scalar) -> Vec<Operation> {
    let (least, greatest) = (I32.wrap(I32.least()), I32.wrap(I32.greatest()));
    let exponent = move |[x, ..]: [f64; 3], _| match logb(x) {
        f64::NEG_INFINITY => Expected::EitherBits(least, least + 1),
        f64::INFINITY => Expected::Bits(greatest),
        exponent if exponent.is_nan() => Expected::EitherBits(least, greatest),
        exponent => Expected::integer(I32, exponent as i128),
    };
    // Which of the two values it is, the macros say.
    let is_macro = |name: &str, applies: fn(f64) -> bool, at: f64| {
        let expect = move |[x, ..]: [f64; 3], _| if applies(x) { Expected::Bits(1) } else { Expected::Any };
        let code = format!("r = ilogb({{a}}) == {name}");
        Operation::of_reals(code, &[scalar], &[I32], expect).widths(SCALAR).case(&[at])
    };
    vec![
        Operation::of_reals(call("ilogb", 1), &[scalar], &[I32], exponent),
        is_macro("FP_ILOGB0", |x| x == 0.0, 0.0),
        is_macro("FP_ILOGBNAN", f64::is_nan, f64::NAN),
    ]
}

fn ldexp(scalar: Scalar, profile: &Profile) -> Operation {
    let modes = profile.default_modes(scalar);
    let expect = move |row: &[u64], _| {
        let (x, (mantissa, exponent)) = (scalar.real(row[0]), scalar.parts(row[0]));
        let exponent = exponent + I32.integer(row[1]).clamp(-5000, 5000) as i32;
        let round = |&mode| scalar.real(scalar.round_parts(x.is_sign_negative(), mantissa, exponent, mode));
        if x.is_finite() { Expected::Rounded(modes.iter().map(round).collect()) } else { Exactly(x) }
    };
    let to_an_end = move |rng: &mut Rng| {
        let x = scalar.real(scalar.draw([0, 7, 9][rng.random_range(0..3)], rng));
        let end =
            if rng.random_ratio(1, 4) { scalar.max_exponent() - 2 } else { scalar.least_exponent() - 2 };
        vec![x, f64::from(end + rng.random_range(0..scalar.precision() + 4)) - logb(x)]
    };
    Operation::new(call("ldexp", 2), &[scalar, I32], &[scalar], expect).mixed(&["b"]).focus(to_an_end)
}

fn nextafter(scalar: Scalar, profile: &Profile) -> Operation {
    let flushes = profile.flushed.contains(&scalar);
    Operation::of_reals(call("nextafter", 2), &[scalar; 2], &[scalar], move |[x, y, _], _| {
        if x.is_nan() || y.is_nan() {
            Exactly(f64::NAN)
        } else if x == y {
            Exactly(y)
        } else if x == 0.0 {
            let steps = [scalar.real(1), scalar.min_normal()];
            Expected::Rounded(steps[..1 + usize::from(flushes)].iter().map(|step| step.copysign(y)).collect())
        } else {
            let away_from_zero = (y > x) == (x > 0.0);
            Exactly(scalar.real(scalar.nearest(x).wrapping_add_signed(if away_from_zero { 1 } else { -1 })))
        }
    })
}

/// A function with a pointer to each address space. `form` makes its operation from the code.
fn with_pointer(
    name: &'static str,
    arguments: &'static str,
    form: fn(String, Scalar, &Profile) -> Operation,
) -> Entry {
    Entry::new(name, Scalar::FLOATS, move |t, profile| {
        let through = |pointer: &str| format!("r = {name}({arguments}, {pointer}); s = *{pointer}");
        let codes = [format!("r = {name}({arguments}, &s)"), through("{global}"), through("{local}")];
        let minor = |code: &str| code.contains("s = *");
        codes.map(|code| form(code.clone(), t, profile).heavy().minor(minor(&code))).into()
    })
}

pub(super) fn with_pointers() -> Vec<Entry> {
    vec![
        with_pointer("fract", "{a}", fract),
        with_pointer("modf", "{a}", modf),
        with_pointer("frexp", "{a}", frexp),
        with_pointer("remquo", "{a}, {b}", remquo_operation),
        with_pointer("sincos", "{a}", sincos),
        with_pointer("lgamma_r", "{a}", lgamma_r),
    ]
}

fn fract(code: String, t: Scalar, profile: &Profile) -> Operation {
    let modes = profile.default_modes(t);
    Operation::of_reals(code, &[t], &[t; 2], move |[x, ..], slot| match slot {
        0 if x.is_nan() => Exactly(x),
        0 if x == 0.0 || x.is_infinite() => Exactly(0f64.copysign(x)),
        0 => t.rounded(sum(t, x, -x.floor()).min(1.0 - t.epsilon() / 2.0), modes),
        _ => Exactly(x.floor()),
    })
}

fn modf(code: String, t: Scalar, _: &Profile) -> Operation {
    Operation::of_reals(code, &[t], &[t; 2], |[x, ..], slot| {
        let fraction = if x.is_infinite() { 0.0 } else { x - x.trunc() };
        Exactly([fraction.copysign(x), x.trunc()][slot])
    })
}

fn frexp(code: String, t: Scalar, _: &Profile) -> Operation {
    Operation::of_reals(code, &[t], &[t, I32], |[x, ..], slot| {
        let (fraction, exponent) = libm::frexp(x);
        if slot == 0 { Exactly(fraction) } else { Expected::integer(I32, exponent.into()) }
    })
}

fn remquo_operation(code: String, t: Scalar, _: &Profile) -> Operation {
    let expect = |[x, y, _]: [f64; 3], slot| match remquo(x, y) {
        (remainder, _) if slot == 0 => Exactly(remainder),
        (remainder, _) if remainder.is_nan() => Expected::Bits(0),
        (_, low_bits) => {
            Expected::Quotient { negative: x.is_sign_negative() != y.is_sign_negative(), low_bits }
        }
    };
    Operation::of_reals(code, &[t; 2], &[t, I32], expect).focus(move |rng| near_multiple(t, rng))
}

fn sincos(code: String, t: Scalar, profile: &Profile) -> Operation {
    let (pair, again) = (["sin", "cos"].map(Function::named), ["sin", "cos"].map(Function::named));
    let (bound, focus) = (bound(pair[0].bounds, t, profile), pair[0].bounded(t, profile).focus);
    let operation =
        Operation::of_reals(code, &[t], &[t; 2], move |row, slot| pair[slot].expect(t, row, bound));
    Operation {
        precise: Some(Box::new(move |row, slot| again[slot].precise(reals(&[t], row)))),
        focus,
        ..operation
    }
}

fn lgamma_r(code: String, t: Scalar, profile: &Profile) -> Operation {
    let lgamma = Function::named("lgamma");
    let focus = lgamma.bounded(t, profile).focus;
    let expect = move |row @ [x, ..]: [f64; 3], slot| match slot {
        0 => lgamma.expect(t, row, f64::INFINITY),
        _ if x.is_nan() || x == f64::NEG_INFINITY => Expected::Any,
        _ if x <= 0.0 && x.fract() == 0.0 => Expected::Bits(0),
        _ => Expected::integer(I32, if x < 0.0 && x.floor() % 2.0 != 0.0 { -1 } else { 1 }),
    };
    Operation { focus, ..Operation::of_reals(code, &[t], &[t, I32], expect) }
}
