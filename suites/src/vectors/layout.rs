//! The size, step and alignment of every built-in type.

use crate::support::kernel_test::{Dialect, Part, Template, test};
use clproof_harness::{Check, Test, TestContext};
use clproof_kernels::execution::LAYOUT;
use clproof_reference::execution::NdRange;
use clproof_reference::types::{Scalar, Vector};

/// Declarations, an expression and its value. `TYPE` is the type, and `NAME` a name that no other fact has.
type Fact = (&'static str, &'static str, fn(&Measures) -> usize);

struct Measures {
    size: usize,
    step: usize,
}

const SIZES: &[Fact] = &[
    ("", "sizeof(TYPE)", |of| of.size),
    ("TYPE NAME[3]", "sizeof NAME", |of| 3 * of.size),
    ("", "(global uchar *)((global TYPE *)out + 1) - (global uchar *)out", |of| of.size),
    ("", "vec_step(TYPE)", |of| of.step),
    ("TYPE NAME", "vec_step(NAME)", |of| of.step),
];

const MEMBERS: &[Fact] = &[
    ("struct { char c; TYPE v; } NAME", "(char *)&NAME.v - &NAME.c", |of| of.size),
    ("struct { TYPE v; char c; } NAME", "sizeof NAME", |of| 2 * of.size),
    ("union { char c[3]; TYPE v; } NAME", "sizeof NAME", |of| 3_usize.next_multiple_of(of.size)),
    ("struct __attribute__((packed)) { char c; TYPE v; } NAME", "sizeof NAME", |of| 1 + of.size),
];

/// A `char` goes before each variable, so that none is aligned by chance.
const PRIVATE: &[Fact] =
    &[("char NAME_c; TYPE NAME", "(ADDRESS(NAME_c), ADDRESS(NAME)) % sizeof(TYPE)", |_| 0)];
const LOCAL: &[Fact] =
    &[("local char NAME_c; local TYPE NAME", "(ADDRESS(NAME_c), ADDRESS(NAME)) % sizeof(TYPE)", |_| 0)];

pub fn tests() -> Vec<Test> {
    let alignment = "OpenCL C, Alignment of Types: an object is aligned to the size of its type";
    let groups = [
        ("sizes", "OpenCL C, Sizeof Operator, and Miscellaneous Vector Functions: vec_step", SIZES),
        ("members", alignment, MEMBERS),
        ("private_alignment", alignment, PRIVATE),
        ("local_alignment", alignment, LOCAL),
    ];
    groups.map(|(name, rule, facts)| test(format!("layout::{name}"), rule, move |cx| check(cx, facts))).into()
}

fn check(cx: &TestContext<'_>, facts: &[Fact]) -> Check {
    let mut parts = Vec::new();
    for scalar in cx.capabilities().types()? {
        for width in [1].into_iter().chain(Vector::WIDTHS) {
            let measures = Measures { size: scalar.vector(width).size(), step: width.next_power_of_two() };
            for (declarations, expression, value) in facts {
                let text =
                    format!("{declarations}, {expression}").replace("TYPE", &scalar.vector_name(width));
                let label = text.replace("NAME", "x").trim_start_matches(", ").to_owned();
                let text = text.replace("NAME", &format!("x{}", parts.len()));
                parts.push(Part { label, text, model: value(&measures) as u64 });
            }
        }
    }
    for dialect in Dialect::both(cx)? {
        Template::new(LAYOUT, dialect).run_parts(cx, &parts, |built, parts| {
            let launch = built.launch("layout")?.output("out", Scalar::U32, parts.len());
            let outcome = launch.run(&NdRange::of_groups(&[1], &[1]))?;
            for (slot, part) in parts.iter().enumerate() {
                cx.case(&part.label, || {
                    outcome["out"].expect(Scalar::U32, slot, &[part.model], |_| "the value")
                });
            }
            Ok(())
        });
    }
    Ok(())
}
