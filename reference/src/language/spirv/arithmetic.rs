//! The arithmetic and bit instructions.

use super::{UNSIGNED, adjusted, applying, arguments, like, named, wide};
use crate::language::Scalar::{self, I8, U8, U32};
use crate::language::expected::Expected;
use crate::language::integer_rules::{self as rule, Reference};
use crate::language::operation::{VECTORS, family};
use crate::language::{Entry, Operation, Rng, integer, math};
use rand::RngExt;

const ARITHMETIC: &str = "SPIR-V, Arithmetic Instructions";
const FLOATS: &str = "SPIR-V, Arithmetic Instructions; OpenCL SPIR-V Environment, Relative Error as ULPs";
const BITS: &str = "SPIR-V, Bit Instructions";

pub(super) fn entries() -> Vec<Entry> {
    let families = [
        family("arithmetic::integer", ARITHMETIC, integers()),
        family("arithmetic::two_results", ARITHMETIC, two_results()),
        family("arithmetic::float", FLOATS, floats()),
        family("arithmetic::dot_products", "SPV_KHR_integer_dot_product", dot_products()),
        family("bits::logic", BITS, bits()),
        family("bits::shifts", BITS, shifts(Scalar::unsigned)),
        family("bits::shifts_by_other_widths", BITS, shifts(|t| if t.size() == 4 { U8 } else { U32 })),
        family("bits::fields", BITS, bit_fields()),
        family("decorations::no_wrap", "SPIR-V, Decoration: NoSignedWrap and NoUnsignedWrap", no_wrap()),
        family("modes::contraction_off", "SPIR-V, Execution Mode: ContractionOff", vec![contraction_off()]),
    ];
    families.into_iter().flatten().collect()
}

fn integer(name: &'static str, types: &'static [Scalar], arity: usize, reference: Reference) -> Entry {
    Entry::new(name, types, move |t, _| {
        let code = format!("r = {name} {} {}", wide(t), arguments(arity));
        vec![integer::operation(code, &vec![t; arity], t, t, reference)]
    })
}

fn integers() -> Vec<Entry> {
    let modulo: Reference = |t, row @ [_, b, ..]| {
        rule::REMAINDER(t, row).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
    };
    let division = |name, types, reference| {
        adjusted(integer(name, types, 2, reference), |own| own.literals(1, &[8.0, -7.0]))
    };
    vec![
        integer("OpIAdd", UNSIGNED, 2, rule::ADD),
        integer("OpISub", UNSIGNED, 2, rule::SUBTRACT),
        integer("OpIMul", UNSIGNED, 2, rule::MULTIPLY),
        integer("OpSNegate", Scalar::SIGNED, 1, rule::NEGATE),
        division("OpUDiv", UNSIGNED, rule::DIVIDE),
        division("OpSDiv", Scalar::SIGNED, rule::DIVIDE),
        division("OpUMod", UNSIGNED, rule::REMAINDER),
        division("OpSRem", Scalar::SIGNED, rule::REMAINDER),
        division("OpSMod", Scalar::SIGNED, modulo),
    ]
}

/// The instructions that give a struct of the low bits and of what is above them.
fn two_results() -> Vec<Entry> {
    let entry = |name: &'static str, types, results: fn(Scalar, i128, i128) -> [i128; 2]| {
        Entry::new(name, types, move |t, _| {
            let of = wide(t);
            let members = format!("r = OpCompositeExtract {of} both 0; s = OpCompositeExtract {of} both 1");
            let code = format!("both = {name} (OpTypeStruct {of} {of}) {{a}} {{b}}; {members}");
            let expect = move |row: &[u64], slot: usize| {
                Expected::integer(t, results(t, t.integer(row[0]), t.integer(row[1]))[slot])
            };
            vec![Operation::new(code, &[t; 2], &[t; 2], expect)]
        })
    };
    let product = |t, a: i128, b| [a.wrapping_mul(b), rule::mul_hi(t, a, b)];
    vec![
        entry("OpIAddCarry", UNSIGNED, |t, a, b| [a + b, (a + b) >> t.bits()]),
        entry("OpISubBorrow", UNSIGNED, |_, a, b| [a - b, (a < b).into()]),
        entry("OpUMulExtended", UNSIGNED, product),
        entry("OpSMulExtended", Scalar::SIGNED, product),
    ]
}

/// The environment gives these no accuracy. So they get small whole numbers whose quotient is far from a
/// whole number, for which `a - b * trunc(a / b)` is exact too.
fn remainder(name: &'static str, reference: fn(f64, f64) -> f64) -> Entry {
    Entry::new(name, Scalar::FLOATS, move |t, _| {
        let expect = move |[a, b, _]: [f64; 3], _| {
            let is_plain =
                a.fract() == 0.0 && b.fract() == 0.0 && a.abs() <= 40.0 && (2.0..=12.0).contains(&b.abs());
            if is_plain && a % b != 0.0 { Expected::Exactly(reference(a, b)) } else { Expected::Any }
        };
        let draw = |rng: &mut Rng| [40, 12].map(|most| f64::from(rng.random_range(-most..=most))).into();
        let code = format!("r = {name} {} {{a}} {{b}}", wide(t));
        vec![Operation::of_reals(code, &[t; 2], &[t], expect).focus(draw).partial().case(&[-7.0, 3.0])]
    })
}

fn floats() -> Vec<Entry> {
    let of = |name, instruction| like(named(math::entries, name), instruction, Scalar::FLOATS);
    let dot = named(math::entries, "dot").respelled("OpDot", Scalar::FLOATS, |_, _, operation| {
        (operation.arguments[0].lanes > 1).then(|| applying("OpDot", operation))
    });
    let times_scalar =
        |own: Operation| Operation { literals: Vec::new(), ..own.widths(VECTORS).scalars("b") };
    vec![
        of("add", "OpFAdd"),
        of("subtract", "OpFSub"),
        of("multiply", "OpFMul"),
        of("divide", "OpFDiv"),
        of("negate", "OpFNegate"),
        remainder("OpFRem", |a, b| a % b),
        remainder("OpFMod", |a, b| a - b * (a / b).floor()),
        adjusted(of("multiply", "OpVectorTimesScalar"), times_scalar),
        dot,
    ]
}

fn contraction_off() -> Entry {
    named(math::entries, "uncontracted").respelled("ContractionOff", Scalar::FLOATS, |t, _, _| {
        let of = wide(t);
        Some(format!(
            "r = OpFAdd {of} (OpFMul {of} {{a}} {{b}}) {{c}}; OpExecutionMode make_calls ContractionOff"
        ))
    })
}

/// The table has the right operand signed and then unsigned, for vectors and then for packed bytes.
fn dot_products() -> Vec<Entry> {
    let entry = |name, suffix: &'static str| {
        named(integer::entries, name).respelled(
            format!("OpDot{suffix}"),
            &[I8, U8],
            move |left, at, operation| {
                let signs = match (left, at % 2) {
                    (I8, 0) => "S",
                    (I8, _) => "SU",
                    (_, 0) => return None,
                    _ => "U",
                };
                let form = match operation.arguments[0].lanes {
                    1 => " PackedVectorFormat4x8Bit; OpCapability DotProductInput4x8BitPacked",
                    _ => "; OpCapability DotProductInput4x8Bit",
                };
                Some(applying(&format!("Op{signs}Dot{suffix}"), operation) + form)
            },
        )
    };
    vec![entry("dot", ""), entry("dot_acc_sat", "AccSat")]
}

/// A count of as many bits as the base has, or more, is undefined.
fn shifting(code: String, base: Scalar, count: Scalar, reference: Reference) -> Operation {
    let mut operation = integer::operation(code, &[base, count], base, base, reference);
    operation.focus =
        Some(Box::new(move |rng| vec![base.draw(0, rng), rng.random_range(0..base.bits().into())]));
    operation
}

fn is_count(scalar: Scalar, count: i128) -> bool {
    (0..scalar.bits().into()).contains(&count)
}

/// `count` gives the type of the count for that of the base.
fn shifts(count: fn(Scalar) -> Scalar) -> Vec<Entry> {
    let right: Reference = |t, [a, b, ..]| is_count(t, b).then(|| a >> b);
    let shift = |name: &'static str, types, reference| {
        Entry::new(name, types, move |t: Scalar, _| {
            let code = format!("r = {name} {} {{a}} {{b}}", wide(t));
            vec![shifting(code, t, count(t), reference).minor(count(t) != t.unsigned())]
        })
    };
    vec![
        shift("OpShiftLeftLogical", UNSIGNED, |t, [a, b, ..]| is_count(t, b).then(|| a << b)),
        shift("OpShiftRightLogical", UNSIGNED, right),
        shift("OpShiftRightArithmetic", Scalar::SIGNED, right),
    ]
}

fn bits() -> Vec<Entry> {
    vec![
        integer("OpBitwiseAnd", UNSIGNED, 2, rule::AND),
        integer("OpBitwiseOr", UNSIGNED, 2, rule::OR),
        integer("OpBitwiseXor", UNSIGNED, 2, rule::XOR),
        integer("OpNot", UNSIGNED, 1, rule::COMPLEMENT),
        integer("OpBitCount", UNSIGNED, 1, rule::POPCOUNT),
    ]
}

fn bit_fields() -> Vec<Entry> {
    let of = |name, instruction, types| like(named(integer::entries, name), instruction, types);
    vec![
        of("bitfield_insert", "OpBitFieldInsert", UNSIGNED),
        of("bitfield_extract_signed", "OpBitFieldSExtract", Scalar::SIGNED),
        of("bitfield_extract_unsigned", "OpBitFieldUExtract", UNSIGNED),
        of("bit_reverse", "OpBitReverse", UNSIGNED),
    ]
}

/// The result is also compared in the other signedness, which goes wrong if a compiler mixes up the two promises.
fn no_wrap() -> Vec<Entry> {
    let entry = |name: &'static str, arity: usize, types, reference: Reference| {
        Entry::new(name, types, move |t: Scalar, _| {
            let promise = if t.is_signed() { "NoSignedWrap" } else { "NoUnsignedWrap" };
            let (of, compare) = (wide(t), if t.is_signed() { "OpULessThan" } else { "OpSLessThan" });
            let code = format!(
                "r = {name} {of} {}; OpDecorate r {promise}; s = OpSelect {of} ({compare} bool{{n}} r {{a}}) {of}:1 {of}:0",
                arguments(arity)
            );
            let other = if t.is_signed() { t.unsigned() } else { t.signed() };
            let expect = move |row: &[u64], slot| {
                let values = std::array::from_fn(|at| row.get(at).map_or(0, |&bits| t.integer(bits)));
                match reference(t, values).filter(|&value| t.holds(value)) {
                    None => Expected::Any,
                    Some(value) if slot == 0 => Expected::integer(t, value),
                    Some(value) => {
                        Expected::Bits((other.integer(t.wrap(value)) < other.integer(row[0])).into())
                    }
                }
            };
            let small = move |rng: &mut Rng| (0..arity).map(|_| f64::from(rng.random_range(0..7))).collect();
            vec![Operation::new(code, &vec![t; arity], &[t; 2], expect).partial().focus(small).minor(true)]
        })
    };
    vec![
        entry("OpIAdd", 2, Scalar::INTEGERS, rule::ADD),
        entry("OpISub", 2, Scalar::INTEGERS, rule::SUBTRACT),
        entry("OpIMul", 2, Scalar::INTEGERS, |_, [a, b, ..]| a.checked_mul(b)),
        entry("OpShiftLeftLogical", 2, Scalar::INTEGERS, |t, [a, b, ..]| is_count(t, b).then(|| a << b)),
        entry("OpSNegate", 1, Scalar::SIGNED, rule::NEGATE),
    ]
}
