//! Comparisons, classification, selection and shuffles.

use super::Scalar::{self, I32};
use super::expected::Expected;
use super::operation::{EVERY_WIDTH, Entry, Operation, SCALAR, VECTORS, call, family};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Every entry.
pub fn entries() -> Vec<Entry> {
    let families = [
        family("operators", "Relational Operators and Equality Operators", operators()),
        family("logical", "Logical Operators", logical()),
        family("functions", "Relational Functions", comparisons()),
        family("functions", "Relational Functions", classes()),
        family("selection", "Ternary Selection Operator", vec![ternary()]),
        family("selection", "Relational Functions", selection()),
        family(
            "shuffles",
            "Miscellaneous Vector Functions",
            vec![shuffle("shuffle", 1), shuffle("shuffle2", 2)],
        ),
    ];
    families.into_iter().flatten().collect()
}

/// True is the `int` 1 for scalars, and all bits of a component for vectors.
fn predicate(
    code: &str,
    arguments: &[Scalar],
    mixed: &'static [&'static str],
    holds: impl Fn(&[u64]) -> Option<bool> + Clone + Send + Sync + 'static,
) -> Vec<Operation> {
    let form = |result: Scalar, truth: i128| {
        let holds = holds.clone();
        Operation::new(code, arguments, &[result], move |row, _| {
            holds(row).map_or(Expected::Any, |holds| Expected::integer(result, if holds { truth } else { 0 }))
        })
    };
    vec![form(I32, 1).widths(SCALAR), form(arguments[0].signed(), -1).widths(VECTORS).mixed(mixed)]
}

pub(super) fn order(scalar: Scalar, row: &[u64]) -> Option<Ordering> {
    if scalar.is_float() {
        scalar.real(row[0]).partial_cmp(&scalar.real(row[1]))
    } else {
        Some(scalar.integer(row[0]).cmp(&scalar.integer(row[1])))
    }
}

/// The orders for which a comparison is true. `None` is that of a NaN.
type Orders = &'static [Option<Ordering>];

const EQUAL: Orders = &[Some(Equal)];
const NOT_EQUAL: Orders = &[Some(Less), Some(Greater), None];
const LESS: Orders = &[Some(Less)];
const LESS_EQUAL: Orders = &[Some(Less), Some(Equal)];
const GREATER: Orders = &[Some(Greater)];
const GREATER_EQUAL: Orders = &[Some(Greater), Some(Equal)];

fn operators() -> Vec<Entry> {
    let table = [
        ("equal", "==", EQUAL),
        ("not_equal", "!=", NOT_EQUAL),
        ("less", "<", LESS),
        ("less_equal", "<=", LESS_EQUAL),
        ("greater", ">", GREATER),
        ("greater_equal", ">=", GREATER_EQUAL),
    ];
    let entry = |(name, symbol, orders): (&str, &'static str, Orders)| {
        Entry::new(name, Scalar::ALL, move |scalar, profile| {
            let knows_nan = !profile.finite_only.contains(&scalar);
            predicate(&format!("r = {{a}} {symbol} {{b}}"), &[scalar; 2], &["a", "b"], move |row| {
                let order = order(scalar, row);
                (knows_nan || order.is_some()).then(|| orders.contains(&order))
            })
        })
    };
    table.map(entry).into()
}

fn comparisons() -> Vec<Entry> {
    let table: [(&str, Orders); 9] = [
        ("isequal", EQUAL),
        ("isnotequal", NOT_EQUAL),
        ("isless", LESS),
        ("islessequal", LESS_EQUAL),
        ("isgreater", GREATER),
        ("isgreaterequal", GREATER_EQUAL),
        ("islessgreater", &[Some(Less), Some(Greater)]),
        ("isordered", &[Some(Less), Some(Equal), Some(Greater)]),
        ("isunordered", &[None]),
    ];
    let entry = |(name, orders): (&'static str, Orders)| {
        Entry::new(name, Scalar::FLOATS, move |scalar, _| {
            predicate(&call(name, 2), &[scalar; 2], &[], move |row| {
                Some(orders.contains(&order(scalar, row)))
            })
        })
    };
    table.map(entry).into()
}

/// Whether a value of a type is of some class.
pub(super) type Class = fn(Scalar, f64) -> bool;

pub(super) const IS_FINITE: Class = |_, x| x.is_finite();
pub(super) const IS_INF: Class = |_, x| x.is_infinite();
pub(super) const IS_NAN: Class = |_, x| x.is_nan();
pub(super) const IS_NORMAL: Class = |scalar, x| x.is_finite() && x.abs() >= scalar.min_normal();
pub(super) const SIGN_BIT: Class = |_, x| x.is_sign_negative();

fn classes() -> Vec<Entry> {
    let entry = |name: &'static str, holds: Class| {
        Entry::new(name, Scalar::FLOATS, move |scalar, _| {
            predicate(&call(name, 1), &[scalar], &[], move |row| Some(holds(scalar, scalar.real(row[0]))))
        })
    };
    vec![
        entry("isfinite", IS_FINITE),
        entry("isinf", IS_INF),
        entry("isnan", IS_NAN),
        entry("isnormal", IS_NORMAL),
        entry("signbit", SIGN_BIT),
    ]
}

fn logical() -> Vec<Entry> {
    let entry = |name: &str, code: &'static str, arity: usize, holds: fn(bool, bool) -> bool| {
        Entry::new(name, Scalar::ALL, move |scalar, profile| {
            let knows_nan = !profile.finite_only.contains(&scalar);
            let operations = predicate(code, &vec![scalar; arity], &[], move |row| {
                let (a, b) = (scalar.real(row[0]), scalar.real(row[arity - 1]));
                (knows_nan || !(a.is_nan() || b.is_nan())).then(|| holds(a != 0.0, b != 0.0))
            });
            // OpenCL C 1.1 has them for integers only.
            let since = if scalar.is_float() { (1, 2) } else { (1, 1) };
            operations.into_iter().map(|operation| operation.since(since)).collect()
        })
    };
    vec![
        entry("logical_and", "r = {a} && {b}", 2, |a, b| a && b),
        entry("logical_or", "r = {a} || {b}", 2, |a, b| a || b),
        entry("logical_not", "r = !{a}", 1, |a, _| !a),
    ]
}

/// A scalar condition is true if it is not zero, and a vector's component if its top bit is set.
fn choice(code: &str, scalar: Scalar, condition: Scalar) -> [Operation; 2] {
    [(SCALAR, condition.mask()), (VECTORS, condition.top_bit())].map(|(widths, mask)| {
        let expect = move |row: &[u64], _| Expected::Bits(row[usize::from(row[2] & mask != 0)]);
        Operation::new(code, &[scalar, scalar, condition], &[scalar], expect).widths(widths).bitwise()
    })
}

fn ternary() -> Entry {
    Entry::new("ternary", Scalar::ALL, |scalar, _| {
        let code = "r = {c} ? {b} : {a}";
        let expect = |row: &[u64], _| Expected::Bits(row[usize::from(row[2] != 0)]);
        let whole = Operation::new(code, &[scalar, scalar, I32], &[scalar], expect).widths(&[3]).scalars("c");
        choice(code, scalar, scalar.signed()).into_iter().chain([whole.bitwise()]).collect()
    })
}

fn selection() -> Vec<Entry> {
    let select = Entry::new("select", Scalar::ALL, |scalar, _| {
        let of = |condition| choice(&call("select", 3), scalar, condition);
        [scalar.signed(), scalar.unsigned()].into_iter().flat_map(of).collect()
    });
    let bitselect = Entry::new("bitselect", Scalar::ALL, |scalar, _| {
        let expect = move |row: &[u64], _| {
            let bits = row[0] & !row[2] | row[1] & row[2];
            if scalar.quieted(bits) == bits { Expected::Bits(bits) } else { Expected::Exactly(f64::NAN) }
        };
        vec![Operation::new(call("bitselect", 3), &[scalar; 3], &[scalar], expect).bitwise()]
    });
    vec![select, bitselect, reduction("any", true), reduction("all", false)]
}

/// `any` is decided by one component whose top bit is set, and `all` by one whose top bit is clear.
fn reduction(name: &'static str, deciding: bool) -> Entry {
    Entry::new(name, Scalar::SIGNED, move |scalar, _| {
        let of_width = |&lanes: &usize| {
            let expect = move |row: &[u64], _| {
                let decided = row.iter().any(|bits| (bits & scalar.top_bit() != 0) == deciding);
                Expected::Bits((decided == deciding).into())
            };
            let mut own = Operation::new(call(name, 1), &[scalar], &[I32], expect).lanes(&[lanes], 1);
            let only = |odd| {
                (0..lanes).map(|lane| if (lane == odd) == deciding { scalar.top_bit() } else { 1 }).collect()
            };
            own.listed = (0..=lanes).map(only).collect();
            own.focus = Some(Box::new(move |rng| {
                // At most one component decides.
                let odd = rand::RngExt::random_range(rng, 0..=lanes);
                let top = |lane| if (lane == odd) == deciding { scalar.top_bit() } else { 0 };
                (0..lanes).map(|lane| scalar.draw(0, rng) & !scalar.top_bit() | top(lane)).collect()
            }));
            own
        };
        EVERY_WIDTH.iter().map(of_width).collect()
    })
}

fn shuffle(name: &'static str, sources: usize) -> Entry {
    const LENGTHS: [usize; 4] = [2, 4, 8, 16];
    Entry::new(name, Scalar::ALL, move |scalar, _| {
        let of_lengths = |from: usize, to: usize| {
            let choices = from * sources;
            let expect =
                move |row: &[u64], slot| Expected::Bits(row[(row[choices + slot] % choices as u64) as usize]);
            let arguments = [vec![scalar; sources], vec![scalar.unsigned()]].concat();
            let lanes = [vec![from; sources], vec![to]].concat();
            Operation::new(call(name, sources + 1), &arguments, &[scalar], expect)
                .lanes(&lanes, to)
                .bitwise()
                .heavy()
        };
        // Two pairs of lengths lead in each type, and each pair leads in some type.
        let pairs = LENGTHS.iter().flat_map(|&from| LENGTHS.map(|to| of_lengths(from, to)));
        pairs.enumerate().map(|(at, operation)| operation.minor(at % 8 != scalar as usize % 8)).collect()
    })
}
