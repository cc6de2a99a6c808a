//! Rounding, literals and the exact references, against the host's own arithmetic and known answers.

use super::Scalar::{self, *};
use super::big::big;
use super::expected::Expected;
use super::operation::components;
use super::{Entry, Findings, Operation, Profile, Rng, Rows, conversions, integer, math, relational};
use crate::types::float::Rounding;
use proptest::prelude::*;
use rand::SeedableRng;

pub(super) fn rng() -> Rng {
    Rng::seed_from_u64(1)
}

/// The first operation of an entry.
pub(super) fn operation(entries: Vec<Entry>, name: &str, scalar: Scalar, profile: &Profile) -> Operation {
    entries.iter().find(|entry| entry.name == name).unwrap().operations(scalar, profile).remove(0)
}

pub(super) fn accepts(operation: &Operation, arguments: &[f64], results: &[f64]) -> bool {
    let row = |types: Vec<Scalar>, values: &[f64]| {
        assert_eq!(types.len(), values.len());
        Rows::new(
            types.len(),
            types.iter().zip(values).map(|(scalar, &value)| scalar.nearest(value)).collect(),
        )
    };
    let mut findings = Findings::default();
    operation.judge(
        &row(operation.slots(), arguments),
        &row(components(&operation.results), results),
        None,
        &mut findings,
    );
    findings.take_wrong().is_empty()
}

fn with_code(entries: Vec<Entry>, name: &str, scalar: Scalar, code: &str) -> Operation {
    let entry = entries.into_iter().find(|entry| entry.name == name).unwrap();
    entry.operations(scalar, &Profile::default()).into_iter().find(|own| own.code.contains(code)).unwrap()
}

fn integer_result(name: &str, scalar: Scalar, row: &[u64]) -> Expected {
    (operation(integer::entries(), name, scalar, &Profile::default()).expect)(row, 0)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn rounding_brackets_the_exact_value(seed: u64, kind in 0..super::values::KINDS) {
        let value = F64.real(F64.draw(kind, &mut Rng::seed_from_u64(seed)));
        prop_assume!(value.is_finite());
        prop_assert_eq!(F32.nearest(value), u64::from((value as f32).to_bits()));
        for format in [F16, F32] {
            let [nearest, toward_zero, up, down] = Rounding::SUFFIXES.map(|(_, mode)| format.round(value, mode));
            let (above, below) = (format.real(up), format.real(down));
            prop_assert!(below <= value && value <= above && up.abs_diff(down) == u64::from(below != value));
            prop_assert_eq!(toward_zero, if value < 0.0 { up } else { down });
            if above.is_finite() && below.is_finite() && up != down {
                let lean = (big(above) - big(value) - (big(value) - big(below))).to_f64();
                prop_assert_eq!(nearest, if lean < 0.0 || (lean == 0.0 && up % 2 == 0) { up } else { down });
            }
        }
    }

    #[test]
    fn integers_round_as_the_host_does(seed: u64, kind in 0..super::values::KINDS) {
        let value = U64.draw(kind, &mut Rng::seed_from_u64(seed));
        prop_assert_eq!(F32.round_parts(false, value, 0, Rounding::NearestEven), u64::from((value as f32).to_bits()));
        prop_assert_eq!(F64.round_parts(false, value, 0, Rounding::NearestEven), (value as f64).to_bits());
    }

    #[test]
    fn long_functions_agree_with_the_host(a: i64, b: i64) {
        let (x, y) = (a as u64, b as u64);
        let table = [
            ("add_sat", I64, a.saturating_add(b) as u64),
            ("sub_sat", U64, x.saturating_sub(y)),
            ("abs_diff", I64, a.abs_diff(b)),
            ("hadd", U64, x.midpoint(y)),
            ("rotate", I64, x.rotate_left(y as u32)),
            ("shift_right", I64, a.wrapping_shr(y as u32) as u64),
            ("multiply", U64, x.wrapping_mul(y)),
            ("remainder", I64, (a % b) as u64),
            ("mul_hi", U64, x.carrying_mul(y, 0).1),
        ];
        for (name, scalar, result) in table {
            prop_assert_eq!(integer_result(name, scalar, &[x, y]), Expected::Bits(result), "{}", name);
        }
    }

    #[test]
    fn a_column_comes_back_as_it_went(values in proptest::collection::vec(any::<u64>(), 12), at in 0..Scalar::ALL.len()) {
        let scalar = Scalar::ALL[at];
        let rows = Rows::new(3, values.iter().map(|value| value & scalar.mask()).collect());
        let mut copy = Rows::new(3, vec![0; 12]);
        for place in [0..2, 2..3] {
            copy.set_column(place.clone(), scalar, &rows.column(place, scalar));
        }
        prop_assert_eq!(copy, rows);
    }
}

#[test]
fn every_half_survives_a_round_trip() {
    assert!(
        (0..=0xffff).filter(|&bits| !F16.real(bits).is_nan()).all(|bits| F16.nearest(F16.real(bits)) == bits)
    );
    assert_eq!([0x3c00, 0x7bff, 1].map(|bits| F16.real(bits)), [1.0, 65504.0, 2f64.powi(-24)]);
}

#[test]
fn reported_defects_have_their_right_results_and_are_always_tried() {
    let mad_sat = operation(integer::entries(), "mad_sat", I64, &Profile::default());
    assert_eq!((mad_sat.expect)(&mad_sat.cases[0], 0), Expected::Bits(u64::MAX));
    let mul_hi = operation(integer::entries(), "mul_hi", U64, &Profile::default());
    assert_eq!(mul_hi.cases, [[0xff, 0xff00_0000_0000_0001]]);
    assert_eq!((mul_hi.expect)(&mul_hi.cases[0], 0), Expected::Bits(254));
    let rotate = operation(integer::entries(), "rotate", U32, &Profile::default());
    assert!(rotate.literals.contains(&(0, 1)));
    assert_eq!((rotate.expect)(&rotate.cases[0], 0), Expected::Bits(0x8000));
    let up = with_code(conversions::entries(), "u64", F32, "_rtp");
    assert_eq!(up.cases, [[u64::MAX - 1]]);
    assert_eq!((up.expect)(&up.cases[0], 0), Expected::Rounded(vec![2f64.powi(64)]));
    for (name, arguments, result) in [("powr", [2.0, 3.0], 8.0), ("rootn", [8.0, 3.0], 2.0)] {
        let own = operation(math::entries(), name, F64, &Profile::default());
        assert!(
            accepts(&own, &arguments, &[result]) && !accepts(&own, &arguments, &[result * (1.0 + 1e-14)])
        );
        assert_eq!(own.rows(Rows::BLOCK, &mut rng()).row(0), own.cases[0]);
    }
}

#[test]
fn what_is_undefined_is_never_tried() {
    let undefined: [(&str, Scalar, &[u64]); 5] = [
        ("divide", U32, &[1, 0]),
        ("remainder", I32, &[0x8000_0000, 0xffff_ffff]),
        ("add", I32, &[0x7fff_ffff, 1]),
        ("multiply", U16, &[0xffff, 0xffff]),
        ("mul24", I32, &[1 << 23, 1]),
    ];
    for (name, scalar, row) in undefined {
        let own = operation(integer::entries(), name, scalar, &Profile::default());
        assert!(!own.allows(row), "{name}");
        let rows = own.rows(16 * Rows::BLOCK, &mut rng());
        let derived =
            [own.sharing(&rows, 3, "b"), own.fixing(&rows, 0, &row[..1]).unwrap_or(rows.clone()), rows];
        assert!(derived.iter().flat_map(Rows::iter).all(|row| own.allows(row)), "{name}");
    }
}

#[test]
fn scalars_and_vectors_differ_in_truth_and_promotion() {
    let both = |entries: Vec<Entry>, name: &str, row: &[u64]| {
        let own =
            entries.iter().find(|entry| entry.name == name).unwrap().operations(U8, &Profile::default());
        [0, 1].map(|form| (own[form].expect)(row, 0))
    };
    assert_eq!(both(relational::entries(), "less", &[1, 200]), [1, 0xff].map(Expected::Bits));
    assert_eq!(both(relational::entries(), "select", &[5, 6, 1]), [6, 5].map(Expected::Bits));
    assert_eq!(both(integer::entries(), "shift_left", &[1, 9]), [512, 2].map(Expected::Bits));
}

#[test]
fn conversions_round_and_saturate() {
    let table = [
        ("_sat(", f64::NAN, 0.0),
        ("_sat_rtp", 127.5, 127.0),
        ("_rte", 2.5, 2.0),
        ("_rtn", -0.25, -1.0),
        ("{n}(", -1.75, -1.0),
    ];
    for (code, argument, result) in table {
        let own = with_code(conversions::entries(), "f32", I8, code);
        assert!(
            accepts(&own, &[argument], &[result]) && !accepts(&own, &[argument], &[result - 1.0]),
            "{code}"
        );
    }
    let toward_zero = with_code(conversions::half_storage(), "vstore_half", F32, "_rtz");
    assert!(accepts(&toward_zero, &[1e9], &[65504.0]) && !accepts(&toward_zero, &[1e-7], &[0.0]));
}

#[test]
fn literals_spell_their_values() {
    let literals = [
        (I32, 0x8000_0000),
        (I8, 0xff),
        (U64, u64::MAX),
        (F32, 0x8000_0000),
        (F32, 1),
        (F16, 0x3c00),
        (F64, 0xfff << 52),
    ];
    assert_eq!(
        literals.map(|(scalar, bits)| scalar.literal(bits)),
        [
            "(-2147483647 - 1)",
            "((char)-1)",
            "18446744073709551615UL",
            "(-0x0p-149f)",
            "(0x1p-149f)",
            "((half)0x400p-10f)",
            "((double)-INFINITY)"
        ]
    );
}

#[test]
fn enough_rows_hold_every_half_and_every_pair_of_bytes() {
    let distinct = |own: Operation| {
        let rows = own.rows(2048 * Rows::BLOCK, &mut rng());
        rows.iter().collect::<std::collections::HashSet<_>>().len()
    };
    // Signalling NaNs are left out.
    assert_eq!(distinct(operation(math::entries(), "sin", F16, &Profile::default())), 65536 - 2 * 511);
    assert_eq!(distinct(operation(integer::entries(), "hadd", I8, &Profile::default())), 65536);
}

#[test]
fn each_component_decides_any_and_all_alone_in_some_row() {
    for (name, deciding) in [("any", true), ("all", false)] {
        let entry = relational::entries().into_iter().find(|entry| entry.name == name).unwrap();
        let rows = entry.operations(I32, &Profile::default()).pop().unwrap().rows(Rows::BLOCK, &mut rng());
        let deciders =
            |row: &[u64]| (0..16).filter(|&lane| (row[lane] >> 31 == 1) == deciding).collect::<Vec<_>>();
        assert!((0..16).all(|lane| rows.iter().any(|row| deciders(row) == [lane])), "{name}");
    }
}

#[test]
fn ordinary_literals_tell_fmod_from_remainder() {
    let [fmod, remainder] =
        ["fmod", "remainder"].map(|name| operation(math::entries(), name, F32, &Profile::default()));
    assert!(fmod.ordinary_rows().iter().any(|row| (fmod.expect)(row, 0) != (remainder.expect)(row, 0)));
}
