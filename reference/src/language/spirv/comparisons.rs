//! The relational and logical instructions. A Boolean has no place in memory, so `OpSelect` makes a byte of it.

use super::{DISTINCT, UNSIGNED, arguments, wide};
use crate::language::Scalar::{self, I8, U8};
use crate::language::expected::Expected;
use crate::language::operation::{EVERY_WIDTH, VECTORS, family};
use crate::language::relational::{Class, IS_FINITE, IS_INF, IS_NAN, IS_NORMAL, SIGN_BIT, order};
use crate::language::{Entry, NAMES, Operation};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const SECTION: &str = "SPIR-V, Relational and Logical Instructions";

/// Each relation's name in its instructions, and the orders for which it holds.
const RELATIONS: [(&str, &[Ordering]); 6] = [
    ("Equal", &[Equal]),
    ("NotEqual", &[Less, Greater]),
    ("LessThan", &[Less]),
    ("LessThanEqual", &[Less, Equal]),
    ("GreaterThan", &[Greater]),
    ("GreaterThanEqual", &[Greater, Equal]),
];

pub(super) fn entries() -> Vec<Entry> {
    let floats = |prefix: &str, of_nan| {
        RELATIONS
            .map(|(name, orders)| comparison(format!("{prefix}{name}"), Scalar::FLOATS, orders, of_nan))
            .into()
    };
    let families = [
        family("comparisons::integer", SECTION, integers()),
        family("comparisons::ordered", SECTION, floats("OpFOrd", false)),
        family("comparisons::unordered", SECTION, floats("OpFUnord", true)),
        family("comparisons::classes", SECTION, classes()),
        family("comparisons::logical", SECTION, logical()),
        family("comparisons::scalar_condition", SECTION, vec![select(VECTORS, "c")]),
    ];
    families.into_iter().flatten().collect()
}

fn as_byte(instruction: &str, operands: &str) -> String {
    format!("r = OpSelect uchar{{n}} ({instruction} bool{{n}} {operands}) uchar{{n}}:1 uchar{{n}}:0")
}

/// Whether an argument of `char` is negative, as a Boolean of that width.
fn truth(argument: usize, width: &str) -> String {
    format!("(OpSLessThan bool{width} {{{}}} char{width}:0)", NAMES[argument])
}

fn comparison(name: String, types: &'static [Scalar], orders: &'static [Ordering], of_nan: bool) -> Entry {
    Entry::new(name.clone(), types, move |t, profile| {
        let of_nan = (!profile.finite_only.contains(&t)).then_some(of_nan);
        let expect = move |row: &[u64], _| {
            let holds = order(t, row).map(|order| orders.contains(&order)).or(of_nan);
            holds.map_or(Expected::Any, |holds| Expected::Bits(holds.into()))
        };
        vec![Operation::new(as_byte(&name, &arguments(2)), &[t; 2], &[U8], expect)]
    })
}

fn integers() -> Vec<Entry> {
    let (equalities, inequalities) = RELATIONS.split_at(2);
    let kinds = [
        ("OpI", UNSIGNED, equalities),
        ("OpU", UNSIGNED, inequalities),
        ("OpS", Scalar::SIGNED, inequalities),
    ];
    let of_kind = |(prefix, types, relations): (&'static str, _, &[(&str, &'static [Ordering])])| {
        Vec::from_iter(
            relations
                .iter()
                .map(|&(name, orders)| comparison(format!("{prefix}{name}"), types, orders, false)),
        )
    };
    kinds.into_iter().flat_map(of_kind).collect()
}

fn classes() -> Vec<Entry> {
    let class = |name: &'static str, holds: Class| {
        Entry::new(name, Scalar::FLOATS, move |t, _| {
            let expect = move |row: &[u64], _| Expected::Bits(holds(t, t.real(row[0])).into());
            vec![Operation::new(as_byte(name, "{a}"), &[t], &[U8], expect)]
        })
    };
    vec![
        class("OpIsNan", IS_NAN),
        class("OpIsInf", IS_INF),
        class("OpIsFinite", IS_FINITE),
        class("OpIsNormal", IS_NORMAL),
        class("OpSignBitSet", SIGN_BIT),
        comparison("OpLessOrGreater".into(), Scalar::FLOATS, &[Less, Greater], false),
        comparison("OpOrdered".into(), Scalar::FLOATS, &[Less, Equal, Greater], false),
        comparison("OpUnordered".into(), Scalar::FLOATS, &[], true),
    ]
}

fn is_true(bits: &u64) -> bool {
    bits & I8.top_bit() != 0
}

fn logical() -> Vec<Entry> {
    let operator = |name: &'static str, arity: usize, holds: fn(bool, bool) -> bool| {
        Entry::new(name, &[I8], move |_, _| {
            let operands = Vec::from_iter((0..arity).map(|at| truth(at, "{n}"))).join(" ");
            let expect = move |row: &[u64], _| {
                Expected::Bits(holds(is_true(&row[0]), is_true(&row[arity - 1])).into())
            };
            vec![Operation::new(as_byte(name, &operands), &vec![I8; arity], &[U8], expect)]
        })
    };
    vec![
        operator("OpLogicalEqual", 2, |a, b| a == b),
        operator("OpLogicalNotEqual", 2, |a, b| a != b),
        operator("OpLogicalOr", 2, |a, b| a || b),
        operator("OpLogicalAnd", 2, |a, b| a && b),
        operator("OpLogicalNot", 1, |a, _| !a),
        reduction("OpAny", true),
        reduction("OpAll", false),
        select(EVERY_WIDTH, ""),
    ]
}

/// One component with the `deciding` value decides the result.
fn reduction(name: &'static str, deciding: bool) -> Entry {
    Entry::new(name, &[I8], move |_, _| {
        let of_width = |&lanes: &usize| {
            let expect = move |row: &[u64], _| {
                Expected::Bits((row.iter().any(|bits| is_true(bits) == deciding) == deciding).into())
            };
            let code = as_byte(name, &truth(0, &lanes.to_string()));
            let only = |odd| {
                (0..lanes).map(|lane| if (lane == odd) == deciding { I8.top_bit() } else { 1 }).collect()
            };
            let listed = (0..=lanes).map(only).collect();
            Operation { listed, ..Operation::new(code, &[I8], &[U8], expect).lanes(&[lanes], 1) }
        };
        VECTORS.iter().map(of_width).collect()
    })
}

fn select(widths: &'static [usize], scalars: &'static str) -> Entry {
    Entry::new("OpSelect", DISTINCT, move |t, _| {
        let code = format!(
            "r = OpSelect {} {} {{a}} {{b}}",
            wide(t),
            truth(2, if scalars.is_empty() { "{n}" } else { "" })
        );
        let expect = |row: &[u64], _| Expected::Bits(row[usize::from(!is_true(&row[2]))]);
        vec![Operation::new(code, &[t, t, I8], &[t], expect).widths(widths).scalars(scalars).bitwise()]
    })
}
