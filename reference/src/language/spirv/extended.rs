//! The instructions of OpenCL.std, which are the built-in functions of OpenCL C under other names.

use super::conversions::mode_name;
use super::{DISTINCT, UNSIGNED, adjusted, applying, like, named, type_of, wide};
use crate::language::Scalar::{self, F16, F32, F64, I8, I16, I32, U8, U16, U32};
use crate::language::conversions::storage;
use crate::language::expected::Expected;
use crate::language::operation::{SCALAR, VECTORS, family};
use crate::language::{Entry, Operation, Profile, integer, math, relational};
use crate::types::float::Rounding;

const MATH: &str = "OpenCL.std; OpenCL SPIR-V Environment, Relative Error as ULPs and Edge Case Behavior";
const INTEGER: &str = "OpenCL.std, Integer Instructions";
const LOADS: &str = "OpenCL.std, Vector Data Load and Store Instructions";

/// The entries of `math` that are core instructions, or no instruction at all.
const NOT_EXTENDED: [&str; 10] = [
    "add",
    "subtract",
    "multiply",
    "divide",
    "recip",
    "negate",
    "multiply_add",
    "uncontracted",
    "constants",
    "dot",
];
const RENAMED: [(&str, &str); 3] = [("clamp", "fclamp"), ("max", "fmax_common"), ("min", "fmin_common")];

/// Each family here, and the families of `math` that it has.
const MATH_FAMILIES: [(&str, &[&str]); 8] = [
    ("std::trigonometric", &["trigonometric", "inverse_trigonometric"]),
    ("std::exponential", &["hyperbolic", "exponential"]),
    ("std::power", &["power", "special"]),
    ("std::exact", &["arithmetic", "exact", "parts"]),
    ("std::pointers", &["pointers"]),
    ("std::reduced", &["reduced"]),
    ("std::common", &["common"]),
    ("std::geometric", &["geometric"]),
];

pub(super) fn entries() -> Vec<Entry> {
    let of_math = |(name, families): (&'static str, &[&str])| {
        let is_own =
            |entry: &Entry| families.contains(&entry.family) && !NOT_EXTENDED.contains(&&*entry.name);
        family(name, MATH, math::entries().into_iter().filter(is_own).map(math_instruction).collect())
    };
    let families = [
        family(
            "std::integer_sums",
            INTEGER,
            by_sign(&["abs", "abs_diff", "add_sat", "sub_sat", "hadd", "rhadd"]),
        ),
        family("std::integer_limits", INTEGER, by_sign(&["max", "min", "clamp"])),
        family("std::integer_products", INTEGER, by_sign(&["mul_hi", "mad_hi", "mad_sat", "mul24", "mad24"])),
        family("std::integer_bits", INTEGER, bits()),
        family("std::selection", "OpenCL.std, Relational and Miscellaneous Vector Instructions", selection()),
        family("std::vector_storage", LOADS, vector_storage()),
        family("std::half_storage", LOADS, half_storage()),
    ];
    MATH_FAMILIES.map(of_math).into_iter().chain(families).flatten().collect()
}

fn math_instruction(entry: Entry) -> Entry {
    let name =
        RENAMED.iter().find(|(own, _)| *own == entry.name).map_or(&*entry.name, |(_, name)| name).to_owned();
    let (types, instruction) = (entry.types, name.clone());
    match entry.family {
        // The table has a private, a global and a local pointer, in that order.
        "pointers" => entry.respelled(name, types, move |_, at, operation| {
            let (call, second) = (applying(&instruction, operation), type_of(operation.results[1]));
            Some(match at {
                0 => format!("{call} p; p = OpVariable private*{second} Function; s = OpLoad {second} p"),
                1 => format!("{call} {{global}}; s = OpLoad {second} {{global}}"),
                _ => format!("{call} {{local}}; s = OpLoad {second} {{local}}"),
            })
        }),
        "geometric" => {
            entry.respelled(name, types, move |_, _, operation| Some(applying(&instruction, operation)))
        }
        // Constants are seldom drawn equal and infinite, where a folded subtraction gives NaN.
        _ if name == "fdim" => adjusted(like(entry, &name, types), |own| own.case(&[f64::INFINITY; 2])),
        _ => like(entry, &name, types),
    }
}

/// The `s_` and `u_` instruction of each function.
fn by_sign(names: &[&str]) -> Vec<Entry> {
    let both = |&name: &&str| {
        let types: [&[Scalar]; 2] =
            if name.ends_with("24") { [&[I32], &[U32]] } else { [Scalar::SIGNED, UNSIGNED] };
        ["s", "u"]
            .into_iter()
            .zip(types)
            .map(|(sign, types)| of_integers(name, &format!("{sign}_{name}"), types))
            .collect::<Vec<_>>()
    };
    names.iter().flat_map(both).collect()
}

fn of_integers(name: &str, instruction: &str, types: &'static [Scalar]) -> Entry {
    like(named(integer::entries, name), instruction, types)
}

fn bits() -> Vec<Entry> {
    let signless = ["clz", "ctz", "popcount", "rotate"].map(|name| of_integers(name, name, UNSIGNED));
    let joins = [
        of_integers("upsample", "s_upsample", &[I8, I16, I32]),
        of_integers("upsample", "u_upsample", &[U8, U16, U32]),
    ];
    signless.into_iter().chain(joins).collect()
}

fn selection() -> Vec<Entry> {
    // The table has `select` with a signed condition and then with an unsigned one, which are the same here.
    let entry = |name: &'static str, count: usize| {
        let code = move |_, at, operation: &Operation| (at < count).then(|| applying(name, operation));
        named(relational::entries, name).respelled(name, DISTINCT, code)
    };
    vec![
        entry("select", 2),
        entry("bitselect", 1),
        entry("shuffle", usize::MAX),
        entry("shuffle2", usize::MAX),
    ]
}

fn vector_storage() -> Vec<Entry> {
    let entry = |name: &str, code: fn(&str) -> String| {
        Entry::new(name, DISTINCT, move |t, _| {
            vec![
                Operation::new(code(&wide(t)), &[t], &[t], |row, _| Expected::Bits(row[0]))
                    .widths(VECTORS)
                    .bitwise(),
            ]
        })
    };
    let prefetch =
        |of: &str| format!("OpExtInst void std prefetch {{from}} size:4; r = OpCopyObject {of} {{a}}");
    vec![
        entry("vloadn", |of| format!("r = OpExtInst {of} std vloadn i {{from}} {{n}}")),
        adjusted(
            entry("vloadn", |of| format!("r = OpExtInst {of} std vloadn i {{constant}} {{n}}")),
            |own| own.minor(true),
        ),
        entry("vstoren", |_| "OpExtInst void std vstoren {a} i {to}".to_owned()),
        adjusted(entry("prefetch", prefetch), |own| own.widths(SCALAR).minor(true)),
    ]
}

/// The aligned instructions step over four values for three, so that width is an operation of whole vectors.
const ALIGNED_WIDTHS: &[usize] = &[2, 4, 8, 16];

fn half_storage() -> Vec<Entry> {
    let forms = [("_half", SCALAR), ("_halfn", VECTORS), ("a_halfn", ALIGNED_WIDTHS)];
    let of_form = |(form, widths): (&'static str, &'static [usize])| {
        let (load, store) = (format!("vload{form}"), format!("vstore{form}"));
        [
            Entry::new(load.clone(), &[F32], move |_, profile| storage(profile, half_loads(&load, widths))),
            Entry::new(store.clone(), &[F32, F64], move |t, profile| {
                storage(profile, half_stores(&store, widths, t, profile))
            }),
        ]
    };
    forms.into_iter().flat_map(of_form).collect()
}

fn half_loads(name: &str, widths: &'static [usize]) -> Vec<Operation> {
    let load = |width: &str, array: &str| {
        let code = format!("r = OpExtInst float{width} std {name} i {array} {width}");
        Operation::new(code, &[F16], &[F32], |row, slot| Expected::Exactly(F16.real(row[slot])))
    };
    let of_three = (widths == ALIGNED_WIDTHS).then(|| load("3", "{from}").lanes(&[4], 3));
    ["{from}", "{constant}"]
        .map(|array| load("{n}", array).widths(widths))
        .into_iter()
        .chain(of_three)
        .collect()
}

fn half_stores(name: &str, widths: &'static [usize], source: Scalar, profile: &Profile) -> Vec<Operation> {
    let default = (format!("{name} {{a}} i {{to}}"), profile.default_modes(source).to_vec());
    let explicit = Rounding::SUFFIXES
        .map(|(suffix, mode)| (format!("{name}_r {{a}} i {{to}} {}", mode_name(suffix)), vec![mode]));
    let mut operations = Vec::new();
    for (call, modes) in [default].into_iter().chain(explicit) {
        let store = || {
            let modes = modes.clone();
            let expect = move |row: &[u64], slot: usize| {
                row.get(slot).map_or(Expected::Any, |&bits| F16.rounded(source.real(bits), &modes))
            };
            Operation::new(format!("OpExtInst void std {call}"), &[source], &[F16], expect).minor(true)
        };
        operations.push(store().widths(widths));
        operations.extend((widths == ALIGNED_WIDTHS).then(|| store().lanes(&[3], 4)));
    }
    operations
}
