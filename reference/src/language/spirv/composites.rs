//! The instructions that take vectors apart and put them together.

use super::DISTINCT;
use crate::language::Scalar::{self, U8, U32};
use crate::language::expected::Expected;
use crate::language::operation::{VECTORS, family};
use crate::language::{Entry, Operation};

const SECTION: &str = "SPIR-V, Composite Instructions";

pub(super) fn entries() -> Vec<Entry> {
    let entry = |name: &str, widths: &'static [usize], of_width: fn(Scalar, usize) -> Operation| {
        Entry::new(name, DISTINCT, move |t, _| {
            widths.iter().map(|&lanes| of_width(t, lanes).bitwise().minor(true)).collect()
        })
    };
    let entries = vec![
        entry("OpVectorExtractDynamic", VECTORS, extract_dynamic),
        entry("OpVectorInsertDynamic", VECTORS, insert_dynamic),
        entry("OpCompositeExtract", VECTORS, extract),
        entry("OpCompositeInsert", VECTORS, insert),
        entry("OpCompositeConstruct", &[2, 3, 4], construct),
        entry("OpVectorShuffle", VECTORS, shuffle),
    ];
    let joined = vec![entry("OpCompositeConstruct", &[8, 16], construct)];
    [family("composites::vectors", SECTION, entries), family("composites::joined_vectors", SECTION, joined)]
        .into_iter()
        .flatten()
        .collect()
}

/// An index may be an integer of any width.
fn index_type(lanes: usize) -> Scalar {
    if lanes == 8 { U8 } else { U32 }
}

/// An argument, reduced to the index of a component.
fn index(argument: char, lanes: usize) -> String {
    let of = index_type(lanes).name();
    format!("(OpUMod {of} {{{argument}}} {of}:{lanes})")
}

fn extract_dynamic(t: Scalar, lanes: usize) -> Operation {
    let code = format!("r = OpVectorExtractDynamic {} {{a}} {}", t.name(), index('b', lanes));
    let expect = move |row: &[u64], _| Expected::Bits(row[row[lanes] as usize % lanes]);
    Operation::new(code, &[t, index_type(lanes)], &[t], expect).lanes(&[lanes], 1)
}

fn insert_dynamic(t: Scalar, lanes: usize) -> Operation {
    let code =
        format!("r = OpVectorInsertDynamic {} {{a}} {{b}} {}", t.vector_name(lanes), index('c', lanes));
    let expect = move |row: &[u64], slot| {
        Expected::Bits(row[if row[lanes + 1] as usize % lanes == slot { lanes } else { slot }])
    };
    Operation::new(code, &[t, t, index_type(lanes)], &[t], expect).lanes(&[lanes], lanes)
}

fn extract(t: Scalar, lanes: usize) -> Operation {
    let code = format!("r = OpCompositeExtract {} {{a}} {}", t.name(), lanes - 1);
    Operation::new(code, &[t], &[t], move |row, _| Expected::Bits(row[lanes - 1])).lanes(&[lanes], 1)
}

fn insert(t: Scalar, lanes: usize) -> Operation {
    let code = format!("r = OpCompositeInsert {} {{b}} {{a}} {}", t.vector_name(lanes), lanes / 2);
    let expect = move |row: &[u64], slot| Expected::Bits(row[if slot == lanes / 2 { lanes } else { slot }]);
    Operation::new(code, &[t; 2], &[t], expect).lanes(&[lanes], lanes)
}

/// The constituents of a vector may be vectors too.
fn construct(t: Scalar, lanes: usize) -> Operation {
    let parts: &[usize] = match lanes {
        2 => &[1, 1],
        3 => &[1, 1, 1],
        4 => &[1, 1, 1, 1],
        8 => &[3, 1, 4],
        _ => &[8, 8],
    };
    let code = format!("r = OpCompositeConstruct {} {}", t.vector_name(lanes), super::arguments(parts.len()));
    Operation::new(code, &vec![t; parts.len()], &[t], |row, slot| Expected::Bits(row[slot]))
        .lanes(parts, lanes)
}

/// The two vectors and the result may all differ in length, and a component may be left undefined.
fn shuffle(t: Scalar, lanes: usize) -> Operation {
    const UNDEFINED: usize = u32::MAX as usize;
    let (second, length) = match lanes {
        2 => (2, 4),
        3 => (3, 2),
        4 => (4, 16),
        8 => (3, 8),
        _ => (16, 3),
    };
    let pick = move |slot: usize| {
        if slot == 6 { UNDEFINED } else { (lanes + second - 1 + 7 * slot) % (lanes + second) }
    };
    let picks = Vec::from_iter((0..length).map(|slot| pick(slot).to_string())).join(" ");
    let code = format!("r = OpVectorShuffle {} {{a}} {{b}} {picks}", t.vector_name(length));
    let expect =
        move |row: &[u64], slot| row.get(pick(slot)).map_or(Expected::Any, |&bits| Expected::Bits(bits));
    Operation::new(code, &[t; 2], &[t], expect).lanes(&[lanes, second], length)
}
