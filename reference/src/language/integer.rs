//! The integer operators and built-in functions.

use super::Scalar::{self, I8, I16, I32, U8, U16, U32};
use super::expected::Expected;
use super::integer_rules::{self as rule, Reference, defined, mul_hi};
use super::operation::{Entry, Operation, SCALAR, VECTORS, call, family};
use rand::RngExt;

/// Every entry.
pub fn entries() -> Vec<Entry> {
    let families = [
        family("arithmetic", "Arithmetic Operators", arithmetic()),
        family("bitwise", "Bitwise Operators and Shift Operators", bitwise()),
        family("sums", "Integer Functions", sums()),
        family("products", "Integer Functions", products()),
        family("bits", "Integer Functions", bits()),
        family("extended", "Extended Bit Operations", bit_fields()),
        family("extended", "Integer Functions", dot_products()),
    ];
    families.into_iter().flatten().collect()
}

pub(super) fn operation(
    code: String,
    arguments: &[Scalar],
    result: Scalar,
    of: Scalar,
    reference: Reference,
) -> Operation {
    let types = arguments.to_vec();
    let expect = move |row: &[u64], _| {
        let values = std::array::from_fn(|at| types.get(at).map_or(0, |scalar| scalar.integer(row[at])));
        reference(of, values).map_or(Expected::Any, |value| Expected::integer(result, value))
    };
    Operation::new(code, arguments, &[result], expect).partial()
}

/// An operator on vectors, and on scalars, which are promoted first.
fn operator(code: &str, arity: usize, scalar: Scalar, reference: Reference) -> Vec<Operation> {
    let (arguments, promoted) = (vec![scalar; arity], scalar.promoted());
    let mixed: &[&str] = if arity == 2 { &["a", "b"] } else { &[] };
    vec![
        operation(code.to_owned(), &arguments, promoted, promoted, reference).widths(SCALAR),
        operation(code.to_owned(), &arguments, scalar, scalar, reference).widths(VECTORS).mixed(mixed),
    ]
}

fn unary(name: &str, code: &'static str, reference: Reference) -> Entry {
    Entry::new(name, Scalar::INTEGERS, move |scalar, _| operator(code, 1, scalar, reference))
}

/// A binary operator with its compound assignment, and right operands that compilers know.
fn binary(name: &str, symbol: &'static str, literals: &'static [f64], reference: Reference) -> Entry {
    Entry::new(name, Scalar::INTEGERS, move |scalar, _| {
        let mut operations = operator(&format!("r = {{a}} {symbol} {{b}}"), 2, scalar, reference);
        operations = operations.into_iter().map(|operation| operation.literals(1, literals)).collect();
        if symbol == "<<" || symbol == ">>" {
            // A scalar cannot be shifted by a vector.
            operations[1].mixed_forms = &["b"];
        }
        let widths: &[usize] = if scalar == scalar.promoted() { &[1, 3] } else { &[3] };
        let assignment = format!("r = {{a}}; r {symbol}= {{b}}");
        operations
            .push(operation(assignment, &[scalar; 2], scalar, scalar, reference).widths(widths).minor(true));
        operations
    })
}

/// `++` or `--` in both positions, with the expression's value in `r` and the variable's in `s`.
fn step(name: &str, symbol: &'static str, by: i128) -> Entry {
    Entry::new(name, Scalar::INTEGERS, move |scalar, _| {
        let form = |code: String, value_moves: bool| {
            let expect = move |row: &[u64], slot: usize| {
                let before = scalar.integer(row[0]);
                let pick =
                    |after| Expected::integer(scalar, if slot == 1 || value_moves { after } else { before });
                defined(scalar, before + by).map_or(Expected::Any, pick)
            };
            Operation::new(code, &[scalar], &[scalar; 2], expect).partial()
        };
        vec![
            form(format!("s = {{a}}; r = {symbol}s"), true),
            form(format!("s = {{a}}; r = s{symbol}"), false),
        ]
    })
}

fn arithmetic() -> Vec<Entry> {
    const DIVISORS: &[f64] = &[3.0, 7.0, 8.0, -4.0];
    vec![
        binary("add", "+", &[], rule::ADD),
        binary("subtract", "-", &[], rule::SUBTRACT),
        binary("multiply", "*", &[7.0], rule::MULTIPLY),
        binary("divide", "/", DIVISORS, rule::DIVIDE),
        binary("remainder", "%", DIVISORS, rule::REMAINDER),
        unary("negate", "r = -{a}", rule::NEGATE),
        unary("plus", "r = +{a}", |_, [a, ..]| Some(a)),
        step("increment", "++", 1),
        step("decrement", "--", -1),
    ]
}

fn bitwise() -> Vec<Entry> {
    const COUNTS: &[f64] = &[7.0, 33.0, 72.0];
    vec![
        binary("and", "&", &[], rule::AND),
        binary("or", "|", &[], rule::OR),
        binary("xor", "^", &[], rule::XOR),
        unary("complement", "r = ~{a}", rule::COMPLEMENT),
        binary("shift_left", "<<", COUNTS, rule::SHIFT_LEFT),
        binary("shift_right", ">>", COUNTS, rule::SHIFT_RIGHT),
    ]
}

/// A function whose arguments and result have one type. `adjust` adds what else is known of it.
fn function_with(
    name: &'static str,
    arity: usize,
    reference: Reference,
    adjust: fn(Operation) -> Operation,
) -> Entry {
    Entry::new(name, Scalar::INTEGERS, move |t, _| {
        vec![adjust(operation(call(name, arity), &vec![t; arity], t, t, reference))]
    })
}

fn function(name: &'static str, arity: usize, reference: Reference) -> Entry {
    function_with(name, arity, reference, |operation| operation)
}

fn magnitude(name: &'static str, arity: usize, reference: Reference) -> Entry {
    Entry::new(name, Scalar::INTEGERS, move |t, _| {
        let mut operation = operation(call(name, arity), &vec![t; arity], t.unsigned(), t, reference);
        // Its magnitude fits only the unsigned type.
        operation.cases.extend((arity == 1 && t != t.unsigned()).then(|| vec![t.least_bits()]));
        vec![operation]
    })
}

fn sums() -> Vec<Entry> {
    vec![
        magnitude("abs", 1, rule::ABS),
        magnitude("abs_diff", 2, rule::ABS_DIFF),
        function("add_sat", 2, rule::ADD_SAT),
        function("sub_sat", 2, rule::SUB_SAT),
        function("hadd", 2, rule::HADD),
        function("rhadd", 2, rule::RHADD),
        function_with("max", 2, rule::MAX, |own| own.mixed(&["b"])),
        function_with("min", 2, rule::MIN, |own| own.mixed(&["b"])),
        function_with("clamp", 3, rule::CLAMP, |own| own.mixed(&["bc"])),
    ]
}

fn fast(name: &'static str, arity: usize, reference: Reference) -> Entry {
    Entry::new(name, &[I32, U32], move |t, _| {
        let range = (t.least() >> 8) as f64..=(t.greatest() >> 8) as f64;
        let draw = move |rng: &mut _| (0..arity).map(|_| RngExt::random_range(rng, range.clone())).collect();
        vec![operation(call(name, arity), &vec![t; arity], t, t, reference).focus(draw)]
    })
}

fn products() -> Vec<Entry> {
    let reported_mul_hi = |mut own: Operation| {
        let scalar = own.results[0].scalar;
        own.cases.push(vec![0xff, 0xff << (scalar.bits() - 8) | 1]);
        own
    };
    vec![
        function_with("mul_hi", 2, rule::MUL_HI, reported_mul_hi),
        function("mad_hi", 3, |t, [a, b, c, _]| defined(t, mul_hi(t, a, b) + c)),
        function_with(
            "mad_sat",
            3,
            |t, [a, b, c, _]| Some(t.saturate(a.saturating_mul(b).saturating_add(c))),
            |own| own.case(&[1.0, -1.0, 0.0]),
        ),
        fast("mul24", 2, rule::MUL24),
        fast("mad24", 3, |t, [a, b, c, _]| Some(rule::mul24(t, a, b)? + c)),
    ]
}

fn bits() -> Vec<Entry> {
    let upsample = Entry::new("upsample", &[I8, U8, I16, U16, I32, U32], |t, profile| {
        let wider = Scalar::INTEGERS[t as usize + 2];
        let join: Reference = |t, [high, low, ..]| Some(high << t.bits() | low);
        let joined = || operation(call("upsample", 2), &[t, t.unsigned()], wider, t, join);
        profile.types.contains(&wider).then(joined).into_iter().collect()
    });
    vec![
        function("clz", 1, rule::CLZ),
        function_with(
            "ctz",
            1,
            |t, [a, ..]| Some(a.trailing_zeros().min(t.bits()).into()),
            |own| own.since((2, 0)),
        ),
        function_with("popcount", 1, rule::POPCOUNT, |own| own.since((1, 2))),
        function_with("rotate", 2, rule::ROTATE, |own| {
            own.case(&[1.0, 15.0]).literals(0, &[1.0]).literals(1, &[0.0, 13.0])
        }),
        upsample,
    ]
}

/// The mask of `count` bits, if so many from `offset` on lie within the type.
fn field(scalar: Scalar, offset: i128, count: i128) -> Option<i128> {
    (offset + count <= scalar.bits().into()).then(|| (1 << count) - 1)
}

fn extract_signed(scalar: Scalar, [base, offset, count, _]: [i128; 4]) -> Option<i128> {
    let mask = field(scalar, offset, count)?;
    let value = (base >> offset) & mask;
    Some(if value > mask / 2 { value - mask - 1 } else { value })
}

/// A function of so many values, an offset and a count.
fn bit_field(name: &'static str, values: usize, result: fn(Scalar) -> Scalar, reference: Reference) -> Entry {
    Entry::new(name, Scalar::INTEGERS, move |t, profile| {
        let arguments = [vec![t; values], vec![U32; 2]].concat();
        let mut own = operation(call(name, values + 2), &arguments, result(t), t, reference);
        own.focus = Some(Box::new(move |rng| {
            let offset = rng.random_range(0..=u64::from(t.bits()));
            let count = rng.random_range(0..=u64::from(t.bits()) - offset);
            (0..values).map(|_| t.draw(0, rng)).chain([offset, count]).collect()
        }));
        let own = own.scalars(if values == 1 { "bc" } else { "cd" }).since(profile.language);
        profile.bit_operations.then_some(own).into_iter().collect()
    })
}

fn bit_fields() -> Vec<Entry> {
    let reverse = Entry::new("bit_reverse", Scalar::INTEGERS, |t, profile| {
        let reference: Reference = |t, [a, ..]| Some((t.wrap(a).reverse_bits() >> (64 - t.bits())).into());
        let own = operation(call("bit_reverse", 1), &[t], t, t, reference).since(profile.language);
        profile.bit_operations.then_some(own).into_iter().collect()
    });
    let insert: Reference = |t, [base, insert, offset, count]| {
        let mask = field(t, offset, count)?;
        Some(base & !(mask << offset) | (insert & mask) << offset)
    };
    vec![
        bit_field("bitfield_insert", 2, |t| t, insert),
        bit_field("bitfield_extract_signed", 1, Scalar::signed, extract_signed),
        bit_field("bitfield_extract_unsigned", 1, Scalar::unsigned, |t, [base, offset, count, _]| {
            field(t, offset, count).map(|mask| (base >> offset) & mask)
        }),
        reverse,
    ]
}

/// A dot product of four bytes of each type, with an accumulator that saturates or with none.
fn dot_product(name: &str, [left, right]: [Scalar; 2], packed: bool, accumulates: bool) -> Operation {
    let result = if [left, right] == [U8, U8] { U32 } else { I32 };
    let expect = move |row: &[u64], _| {
        let byte =
            |side: usize, at: usize| if packed { row[side] >> (8 * at) & 0xff } else { row[4 * side + at] };
        let sum: i128 = (0..4).map(|at| left.integer(byte(0, at)) * right.integer(byte(1, at))).sum();
        let start = if accumulates { result.integer(row[row.len() - 1]) } else { 0 };
        Expected::integer(result, result.saturate(start + sum))
    };
    let letter = |scalar: Scalar| if scalar.is_signed() { 's' } else { 'u' };
    let (name, mut arguments, lanes) = if packed {
        (format!("{name}_4x8packed_{}{}_{}", letter(left), letter(right), result.name()), vec![U32; 2], 1)
    } else {
        (name.to_owned(), vec![left, right], 4)
    };
    arguments.extend(accumulates.then_some(result));
    Operation::new(call(&name, arguments.len()), &arguments, &[result], expect).lanes(&[lanes; 2], 1)
}

fn dot_products() -> Vec<Entry> {
    let entry = |name: &'static str, accumulates| {
        Entry::new(name, &[I8, U8], move |left, profile| {
            let forms = [(false, profile.dot_products), (true, profile.packed_dot_products)];
            let offered = forms.into_iter().filter(|(_, offered)| *offered);
            let of_form =
                |(packed, _)| [I8, U8].map(|right| dot_product(name, [left, right], packed, accumulates));
            offered.flat_map(of_form).map(|operation| operation.since(profile.language)).collect()
        })
    };
    vec![entry("dot", false), entry("dot_acc_sat", true)]
}
