//! The quick references against arbitrary precision, and against the edge cases that the specification lists.

use super::approximate::Function;
use super::{entries, exact, relaxed, table};
use crate::language::Scalar::{self, F16, F32, F64};
use crate::language::big::big;
use crate::language::expected::{Expected, Near};
use crate::language::operation::reals;
use crate::language::tests::{accepts, operation, rng};
use crate::language::{Findings, Profile, Rows};
use rayon::prelude::*;

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// On the very inputs that devices get. The two references share no code.
#[test]
fn quick_references_are_within_their_doubt_of_the_precise_ones() {
    let worst_of = |function: &Function| {
        let operation = function.bounded(F64, &Profile::default());
        let rows = operation.rows(64 * Rows::BLOCK, &mut rng());
        let arguments = rows.iter().map(|row| reals(&operation.slots(), row));
        let ordinary =
            arguments.filter(|row| row[..function.arity()].iter().all(|x| x.is_finite() && *x != 0.0));
        let errors = ordinary
            .map(|row| (row, function.quick(row)))
            .filter(|(_, value)| value.is_finite() && *value != 0.0)
            .map(|(row, value)| {
                // `lgamma` has no bound, and near its zeros only an absolute error means anything.
                let near = if function.name == "lgamma" {
                    Near::unbounded(F64, value * 16.0)
                } else {
                    Near::ulps(F64, value, 0.0)
                };
                let near =
                    Near { unit: near.unit.max(if function.name == "lgamma" { 1e-14 } else { 0.0 }), ..near };
                (near.around(function.precise(row)).error(F64, value), row)
            });
        let errors: Vec<_> = errors.collect();
        assert!(errors.len() > 500, "{} has only {} ordinary inputs", function.name, errors.len());
        (function.name, errors.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap())
    };
    let worst: Vec<_> =
        table::all().par_iter().map(worst_of).filter(|(_, (error, _))| *error > 1.01).collect();
    assert!(worst.is_empty(), "{worst:?}");
}

/// The quick references may answer zero, infinity or NaN only where the system's library agrees.
#[test]
fn quick_references_leave_the_range_where_libm_does() {
    type Peer = (&'static str, fn(f64) -> f64);
    let peers: [Peer; 24] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asinh", libm::asinh),
        ("acosh", f64::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("exp2", libm::exp2),
        ("exp10", libm::exp10),
        ("expm1", libm::expm1),
        ("log", libm::log),
        ("log2", libm::log2),
        ("log10", libm::log10),
        ("log1p", libm::log1p),
        ("cbrt", libm::cbrt),
        ("erf", libm::erf),
        ("erfc", libm::erfc),
        ("tgamma", libm::tgamma),
    ];
    for (name, peer) in peers {
        let function = Function::named(name);
        for row in function.bounded(F32, &Profile::default()).rows(256 * Rows::BLOCK, &mut rng()).iter() {
            let x = F32.real(row[0]);
            let (own, other) = (function.quick([x, 0.0, 0.0]) as f32, peer(x) as f32);
            let agree = own.to_bits().abs_diff(other.to_bits()) <= u32::from(own.is_normal());
            assert!(agree || (own.is_nan() && other.is_nan()), "{name}({x:e}) is {own:e}, not {other:e}");
        }
    }
}

/// A function, its arguments and its results, from C99 F.9 and OpenCL C's additional requirements.
const PRESCRIBED: &[(&str, &[f64], &[f64])] = &[
    ("acospi", &[1.0], &[0.0]),
    ("asinpi", &[-0.0], &[-0.0]),
    ("atanpi", &[-INF], &[-0.5]),
    ("atanpi", &[-0.0], &[-0.0]),
    ("atan2", &[-0.0, 0.0], &[-0.0]),
    ("atan2", &[-1.0, INF], &[-0.0]),
    ("atan2pi", &[-0.0, -0.0], &[-1.0]),
    ("atan2pi", &[-0.0, 3.0], &[-0.0]),
    ("atan2pi", &[INF, -INF], &[0.75]),
    ("atan2pi", &[-2.0, 0.0], &[-0.5]),
    ("ceil", &[-0.5], &[-0.0]),
    ("rint", &[-0.5], &[-0.0]),
    ("round", &[-0.25], &[-0.0]),
    ("round", &[2.5], &[3.0]),
    ("cos", &[-0.0], &[1.0]),
    ("cospi", &[0.0], &[1.0]),
    ("cospi", &[-1.5], &[0.0]),
    ("sinpi", &[-3.0], &[-0.0]),
    ("sinpi", &[3.0], &[0.0]),
    ("tanpi", &[1.0], &[-0.0]),
    ("tanpi", &[-2.0], &[-0.0]),
    ("tanpi", &[0.5], &[INF]),
    ("tanpi", &[-0.5], &[-INF]),
    ("tanpi", &[1.5], &[-INF]),
    ("exp10", &[-INF], &[0.0]),
    ("expm1", &[-INF], &[-1.0]),
    ("log", &[1.0], &[0.0]),
    ("log1p", &[-1.0], &[-INF]),
    ("erfc", &[-INF], &[2.0]),
    ("tgamma", &[-0.0], &[-INF]),
    ("lgamma", &[2.0], &[0.0]),
    ("lgamma", &[-2.0], &[INF]),
    ("hypot", &[NAN, -INF], &[INF]),
    ("hypot", &[-3.0, 0.0], &[3.0]),
    ("fmax", &[NAN, 2.0], &[2.0]),
    ("maxmag", &[-3.0, 2.0], &[-3.0]),
    ("pow", &[-INF, INF], &[INF]),
    ("pow", &[-0.0, -INF], &[INF]),
    ("pow", &[1.0, NAN], &[1.0]),
    ("pow", &[-1.0, INF], &[1.0]),
    ("pown", &[NAN, 0.0], &[1.0]),
    ("pown", &[-0.0, -3.0], &[-INF]),
    ("powr", &[-0.0, -3.0], &[INF]),
    ("powr", &[1.0, 5.0], &[1.0]),
    ("powr", &[0.0, 0.0], &[NAN]),
    ("powr", &[INF, 0.0], &[NAN]),
    ("powr", &[1.0, INF], &[NAN]),
    ("powr", &[-1.0, 2.0], &[NAN]),
    ("rootn", &[-0.0, -3.0], &[-INF]),
    ("rootn", &[-0.0, 2.0], &[0.0]),
    ("rootn", &[-8.0, 2.0], &[NAN]),
    ("rootn", &[8.0, 0.0], &[NAN]),
    ("fract", &[-INF], &[-0.0, -INF]),
    ("fract", &[-0.0], &[-0.0, -0.0]),
    ("modf", &[-2.0], &[-0.0, -2.0]),
    ("frexp", &[INF], &[INF, 0.0]),
    ("frexp", &[8.0], &[0.5, 4.0]),
    ("remquo", &[INF, 1.0], &[NAN, 0.0]),
    ("remquo", &[-7.0, 2.0], &[1.0, -4.0]),
    ("lgamma_r", &[-1.0], &[INF, 0.0]),
    ("fdim", &[NAN, 1.0], &[NAN]),
    ("fmod", &[0.0, NAN], &[NAN]),
    ("sign", &[NAN], &[0.0]),
    ("logb", &[0.0], &[-INF]),
];

#[test]
fn prescribed_results_allow_no_error_and_no_other_sign() {
    for &(name, arguments, results) in PRESCRIBED {
        for &scalar in Scalar::FLOATS {
            let own = operation(entries(), name, scalar, &Profile::default());
            assert!(accepts(&own, arguments, results), "{name}{arguments:?} is not {results:?}");
            let neighbour = scalar.real(scalar.nearest(results[0]) ^ 1);
            for wrong in if results[0].is_nan() { [0.0, INF] } else { [-results[0], neighbour] } {
                assert!(
                    !accepts(&own, arguments, &[&[wrong], &results[1..]].concat()),
                    "{name}{arguments:?} may be {wrong}"
                );
            }
        }
    }
}

/// `exp(1)` is 0.326 ULP above the nearest `double`, and 0.346 above the nearest `float`.
#[test]
fn a_bound_holds_to_a_fraction_of_an_ulp() {
    for scalar in [F32, F64] {
        let exp = operation(entries(), "exp", scalar, &Profile::default());
        let e = scalar.nearest(std::f64::consts::E);
        let verdicts =
            [-3, -2, 3, 4].map(|steps| accepts(&exp, &[1.0], &[scalar.real(e.wrapping_add_signed(steps))]));
        assert_eq!(verdicts, [false, true, true, false], "{scalar:?}");
    }
    let (exp, mut findings) = (operation(entries(), "exp", F64, &Profile::default()), Findings::default());
    let row = |value: f64| Rows::new(1, vec![value.to_bits()]);
    exp.judge(&row(1.0), &row(std::f64::consts::E.next_up()), None, &mut findings);
    assert!((findings.worst().unwrap().error - 0.674).abs() < 0.001, "{findings:?}");
}

#[test]
fn a_result_may_overflow_only_within_its_bound() {
    let hypot = operation(entries(), "hypot", F64, &Profile::default());
    assert!(accepts(&hypot, &[f64::MAX, 1.0], &[INF]) && accepts(&hypot, &[f64::MAX, 3e300], &[f64::MAX]));
    assert!(
        !accepts(&hypot, &[1.7e308, 1.0], &[INF]) && !accepts(&hypot, &[f64::MAX, f64::MAX], &[f64::MAX])
    );
    let exp = operation(entries(), "exp", F32, &Profile::default());
    assert!(
        accepts(&exp, &[1e30], &[INF]) && !accepts(&exp, &[1e30], &[-INF]) && !accepts(&exp, &[88.0], &[INF])
    );
}

#[test]
fn liberties_need_the_profile() {
    let tiny = F32.min_normal();
    let lax = Profile { flushed: vec![F32], toward_zero: vec![F32], embedded: true, ..Profile::default() };
    let liberties: [(&str, &[f64], f64); 7] = [
        ("minmag", &[0.0, -tiny / 2.0], -tiny / 2.0),
        ("multiply", &[tiny, 0.5], -0.0),
        ("add", &[tiny / 2.0, tiny], tiny),
        ("log", &[tiny / 2.0], -INF),
        ("nextafter", &[0.0, 1.0], tiny),
        ("add", &[1.0, 0.75 * F32.epsilon()], 1.0),
        ("cbrt", &[8.0], 2.0 + 6.0 * F32.epsilon()),
    ];
    for (name, arguments, result) in liberties {
        let verdict = |profile| accepts(&operation(entries(), name, F32, profile), arguments, &[result]);
        assert_eq!((verdict(&Profile::default()), verdict(&lax)), (false, true), "{name}");
    }
    assert!(!accepts(&operation(entries(), "fabs", F32, &lax), &[tiny], &[0.0]));
}

#[test]
fn only_a_contraction_may_skip_the_rounding_of_a_product() {
    let x = 1.0 + F32.epsilon();
    let verdicts = |name| {
        let own = operation(entries(), name, F32, &Profile::default());
        [0.0, F32.epsilon().powi(2)]
            .map(|result| accepts(&own, &[x, x, -1.0 - 2.0 * F32.epsilon()], &[result]))
    };
    assert_eq!(
        ["multiply_add", "mad", "uncontracted", "fma"].map(verdicts),
        [[true, true], [true, true], [true, false], [false, true]]
    );
}

#[test]
fn sums_and_fused_products_are_nearest_to_the_exact_result() {
    for scalar in [F16, F32, F64] {
        let fma = operation(entries(), "fma", scalar, &Profile::default());
        for row in fma.rows(64 * Rows::BLOCK, &mut rng()).iter() {
            let ([x, y, z], Expected::Rounded(results)) = (reals(&[scalar; 3], row), (fma.expect)(row, 0))
            else {
                panic!()
            };
            if results[0].is_finite() {
                let near = Near::ulps(scalar, results[0], 0.5).around(big(x) * big(y) + big(z));
                assert!(near.error(scalar, results[0]) <= 0.5, "fma({x:e}, {y:e}, {z:e}) is not {results:?}");
            }
            if scalar == F32 && !results[0].is_nan() {
                assert_eq!(results[0], f64::from((x as f32).mul_add(y as f32, z as f32)));
            }
        }
    }
}

#[test]
fn remainders_agree_with_libm() {
    let rows = operation(entries(), "remquo", F64, &Profile::default()).rows(256 * Rows::BLOCK, &mut rng());
    for [x, y, _] in rows.iter().map(|row| reals(&[F64; 2], row)) {
        let ((own, low_bits), (other, quotient)) = (exact::remquo(x, y), libm::remquo(x, y));
        assert!(own.to_bits() == other.to_bits() || (own.is_nan() && other.is_nan()), "{x:e} {y:e}");
        assert_eq!(low_bits, u64::from(quotient.unsigned_abs() % 128), "{x:e} {y:e}");
    }
}

#[test]
fn geometric_functions_neither_overflow_nor_underflow() {
    let of = |name, lanes: usize| {
        let entry = entries().into_iter().find(|entry| entry.name == name).unwrap();
        entry
            .operations(F64, &Profile::default())
            .into_iter()
            .find(|own| own.arguments[0].lanes == lanes)
            .unwrap()
    };
    assert!(
        accepts(&of("length", 2), &[3e300, 4e300], &[5e300])
            && !accepts(&of("length", 2), &[3e300, 4e300], &[INF])
    );
    assert!(accepts(&of("distance", 2), &[4e-300, 0.0, 1e-300, 4e-300], &[5e-300]));
    assert!(
        accepts(&of("normalize", 2), &[-INF, 7.0], &[-1.0, 0.0])
            && !accepts(&of("normalize", 2), &[3.0, 4.0], &[0.8, 0.6])
    );
    assert!(accepts(&of("cross", 3), &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[-3.0, 6.0, -3.0]));
    assert!(
        accepts(&of("dot", 2), &[1.0, 2.0, 3.0, 4.0], &[11.0])
            && !accepts(&of("dot", 2), &[1.0, 2.0, 3.0, 4.0], &[11.0 + 1e-13])
    );
}

#[test]
fn relaxed_bounds_admit_the_derived_formulas_and_no_more() {
    let verdict = |name, x: f64, result| {
        accepts(&operation(relaxed(), name, F32, &Profile::default()), &[x], &[result])
    };
    assert!(verdict("expm1", 1e-9, 0.0) && !verdict("expm1", 1e-9, 1e-5) && !verdict("expm1", 1.0, 1.72));
    assert!(verdict("sin", 0.0, 4e-4) && !verdict("sin", 0.0, 6e-4) && verdict("sin", 4.0, 1.0));
    assert!(verdict("log", 1.0, 4e-7) && !verdict("log", 4.0, 4f64.ln() + 6e-7));
}

/// One wrong result among 2^17 right ones must get past each fast reference, in binades that take each path.
#[test]
fn a_sweep_finds_one_wrong_result_and_the_worst_error() {
    for name in ["sin", "cos", "tan", "log", "exp"] {
        let (function, own) = (Function::named(name), operation(entries(), name, F32, &Profile::default()));
        for first in [0, 0x3f00_0000, 0x4048_0000, 0xc248_0000, 0x7f7e_0000, 0x7f80_0000] {
            let right = |bits| (function.quick([F32.real(bits), 0.0, 0.0]) as f32).to_bits();
            let mut results: Vec<u32> = (first..first + (1 << 17)).map(right).collect();
            let sweep = |results: &[u32]| {
                let bytes: Vec<u8> = results.iter().flat_map(|bits| bits.to_ne_bytes()).collect();
                let mut findings = Findings::default();
                own.judge_sweep(first as u32, &[&bytes], &mut findings, || ());
                (
                    findings.take_wrong().iter().map(|wrong| wrong.at as u64).collect::<Vec<_>>(),
                    findings.worst().map_or(0.0, |worst| worst.error),
                )
            };
            let (wrong, worst) = sweep(&results);
            assert!(wrong.is_empty() && worst <= 0.5, "{name} from {first:#x}: {wrong:x?} {worst}");
            let at = if first == 0x7f80_0000 { 0 } else { 4059 };
            let value = f32::from_bits(results[at]);
            results[at] = if value.is_finite() { results[at] + 7 } else { 0 };
            assert_eq!(sweep(&results).0, [first + at as u64], "{name} from {first:#x}");
        }
    }
}

#[test]
fn the_greatest_literal_dividends_are_only_in_their_own_entry() {
    let is_greatest = |bits: u64| F32.real(bits).abs() == F32.max_finite();
    let drawn = |name| {
        let rows = operation(entries(), name, F32, &Profile::default()).literal_rows(4000, &mut rng());
        rows.iter().filter(|row| is_greatest(row[0])).count()
    };
    assert!(drawn("fmod") > 0 && drawn("remainder") == 0);
    let own = operation(super::greatest_dividend(), "remainder", F32, &Profile::default());
    assert!(
        is_greatest(own.cases[0][0]) && own.literals.iter().any(|&(at, bits)| at == 0 && is_greatest(bits))
    );
}

#[test]
fn a_result_past_the_greatest_double_is_shown_as_infinite() {
    let near = Near::ulps(F64, f64::MAX, 4.0).around(big(f64::MAX) * big(1.5));
    assert_eq!(Expected::Near(near).show(F64), "inf within 4 ULP");
}
