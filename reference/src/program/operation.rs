//! The operators and built-in functions of a program: their names, types and values.

use super::Expression;
use crate::language::integer_rules::{self as rule, Reference};
use crate::types::{Scalar, Vector};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    LogicalAnd,
    LogicalOr,
    Negate,
    Complement,
    Not,
    Conditional,
    Abs,
    AbsDiff,
    AddSat,
    SubSat,
    Hadd,
    Rhadd,
    Min,
    Max,
    Clamp,
    MulHi,
    Mul24,
    Clz,
    Popcount,
    Rotate,
    Select,
    Bitselect,
    Any,
    All,
    Fma,
    Fabs,
    Floor,
}
use Operation::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// With its precedence in C, where a greater one binds more tightly.
    Infix(u8),
    Prefix,
    Conditional,
    /// With the number of its arguments.
    Function(usize),
}

/// The types in which an operation works.
#[derive(Debug, Clone, Copy)]
pub struct Signature {
    /// What its operands are converted to.
    pub operand: Vector,
    pub result: Vector,
}

impl Operation {
    pub fn of(self, operands: impl IntoIterator<Item = Expression>) -> Expression {
        Expression::Apply(self, operands.into_iter().collect())
    }

    fn row(self) -> (&'static str, Syntax, Option<Reference>) {
        use Syntax::{Function, Infix, Prefix};
        match self {
            Add => ("+", Infix(9), Some(rule::ADD)),
            Subtract => ("-", Infix(9), Some(rule::SUBTRACT)),
            Multiply => ("*", Infix(10), Some(rule::MULTIPLY)),
            Divide => ("/", Infix(10), Some(rule::DIVIDE)),
            Remainder => ("%", Infix(10), Some(rule::REMAINDER)),
            And => ("&", Infix(5), Some(rule::AND)),
            Or => ("|", Infix(3), Some(rule::OR)),
            Xor => ("^", Infix(4), Some(rule::XOR)),
            ShiftLeft => ("<<", Infix(8), Some(rule::SHIFT_LEFT)),
            ShiftRight => (">>", Infix(8), Some(rule::SHIFT_RIGHT)),
            Less => ("<", Infix(7), None),
            LessEqual => ("<=", Infix(7), None),
            Greater => (">", Infix(7), None),
            GreaterEqual => (">=", Infix(7), None),
            Equal => ("==", Infix(6), None),
            NotEqual => ("!=", Infix(6), None),
            LogicalAnd => ("&&", Infix(2), None),
            LogicalOr => ("||", Infix(1), None),
            Negate => ("-", Prefix, Some(rule::NEGATE)),
            Complement => ("~", Prefix, Some(rule::COMPLEMENT)),
            Not => ("!", Prefix, None),
            Conditional => ("?:", Syntax::Conditional, None),
            Abs => ("abs", Function(1), Some(rule::ABS)),
            AbsDiff => ("abs_diff", Function(2), Some(rule::ABS_DIFF)),
            AddSat => ("add_sat", Function(2), Some(rule::ADD_SAT)),
            SubSat => ("sub_sat", Function(2), Some(rule::SUB_SAT)),
            Hadd => ("hadd", Function(2), Some(rule::HADD)),
            Rhadd => ("rhadd", Function(2), Some(rule::RHADD)),
            Min => ("min", Function(2), Some(rule::MIN)),
            Max => ("max", Function(2), Some(rule::MAX)),
            Clamp => ("clamp", Function(3), Some(rule::CLAMP)),
            MulHi => ("mul_hi", Function(2), Some(rule::MUL_HI)),
            Mul24 => ("mul24", Function(2), Some(rule::MUL24)),
            Clz => ("clz", Function(1), Some(rule::CLZ)),
            Popcount => ("popcount", Function(1), Some(rule::POPCOUNT)),
            Rotate => ("rotate", Function(2), Some(rule::ROTATE)),
            Select => ("select", Function(3), None),
            Bitselect => ("bitselect", Function(3), Some(|_, [a, b, c, _]| Some(a & !c | b & c))),
            Any => ("any", Function(1), None),
            All => ("all", Function(1), None),
            Fma => ("fma", Function(3), None),
            Fabs => ("fabs", Function(1), None),
            Floor => ("floor", Function(1), None),
        }
    }

    /// Its symbol or name.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn syntax(self) -> Syntax {
        self.row().1
    }

    pub fn arity(self) -> usize {
        match self.syntax() {
            Syntax::Prefix => 1,
            Syntax::Infix(_) => 2,
            Syntax::Conditional => 3,
            Syntax::Function(count) => count,
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual)
    }

    fn takes(self, scalar: Scalar) -> bool {
        match self {
            Add | Subtract | Multiply | Negate | Conditional | Min | Max => true,
            Fma | Fabs | Floor => scalar.is_float(),
            Mul24 => matches!(scalar, Scalar::I32 | Scalar::U32),
            Any | All => scalar.is_signed(),
            _ => self.is_comparison() || !scalar.is_float(),
        }
    }

    /// `None` if it does not take such operands.
    pub fn signature(self, operands: &[Vector]) -> Option<Signature> {
        let is_integer = |of: Vector| of.width == 1 && !of.scalar.is_float();
        let promoted = |of: Vector| if of.width == 1 { of.scalar.promoted().into() } else { of };
        let operand = match (self, self.syntax(), operands) {
            _ if operands.len() != self.arity() => None,
            (LogicalAnd | LogicalOr, _, &[a, b]) => (is_integer(a) && is_integer(b)).then_some(a),
            (ShiftLeft | ShiftRight, _, &[a, b]) if a.width == 1 => is_integer(b).then(|| promoted(a)),
            (_, Syntax::Infix(_), &[a, b]) => common(a, b),
            (_, Syntax::Prefix, &[a]) => Some(promoted(a)),
            (Conditional, _, &[test, a, b]) => {
                common(a, b).filter(|_| is_integer(test) && a.width == b.width)
            }
            _ => Some(operands[0]).filter(|first| operands.iter().all(|other| other == first)),
        };
        let operand = operand.filter(|operand| self.takes(operand.scalar))?;
        let result = match self {
            Any | All => Scalar::I32.into(),
            Abs | AbsDiff => operand.scalar.unsigned().vector(operand.width),
            _ if self.is_comparison() || matches!(self, Not | LogicalAnd | LogicalOr) => {
                match operand.width {
                    1 => Scalar::I32.into(),
                    width => operand.scalar.signed().vector(width),
                }
            }
            _ => operand,
        };
        Some(Signature { operand, result })
    }

    /// One component of the result, from those of the converted operands. It is `None` where the
    /// specification prescribes no value, and where a floating-point result would be rounded.
    pub(super) fn component(self, Signature { operand, result }: Signature, bits: [u64; 3]) -> Option<u64> {
        let (scalar, [a, b, c]) = (operand.scalar, bits);
        let truth = |holds: bool| match (holds, result.width) {
            (true, 2..) => result.scalar.mask(),
            _ => holds.into(),
        };
        let (at_most, at_least) = (|| scalar.in_order(a, b), || scalar.in_order(b, a));
        Some(match self {
            Less => truth(!at_least()),
            LessEqual => truth(at_most()),
            Greater => truth(!at_most()),
            GreaterEqual => truth(at_least()),
            Equal => truth(at_most() && at_least()),
            NotEqual => truth(!at_most() || !at_least()),
            Not => truth(a == 0),
            Select if operand.width == 1 => [a, b][usize::from(c != 0)],
            Select => [a, b][usize::from(c & scalar.top_bit() != 0)],
            _ if scalar.is_float() => self.exactly(scalar, bits.map(|bits| scalar.real(bits)))?,
            _ => {
                let [a, b, c] = bits.map(|bits| scalar.integer(bits));
                result.scalar.wrap(self.row().2?(scalar, [a, b, c, 0])?)
            }
        })
    }

    /// Every step is exact, so neither the rounding mode nor contraction matters.
    fn exactly(self, scalar: Scalar, [a, b, c]: [f64; 3]) -> Option<u64> {
        let product = || Some(a * b).filter(|&product| a.mul_add(b, -product) == 0.0);
        let value = match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => product()?,
            Fma => product()? + c,
            Negate => -a,
            Min => a.min(b),
            Max => a.max(b),
            Fabs => a.abs(),
            Floor => a.floor(),
            _ => return None,
        };
        exact_real(scalar, value)
    }
}

/// The bits of a value that is a small multiple of 1/16. The sum of two such is exact in `f64`, and none is subnormal.
pub(super) fn exact_real(scalar: Scalar, value: f64) -> Option<u64> {
    let sixteenths = value * 16.0;
    let fits = sixteenths.fract() == 0.0 && sixteenths.abs() < (1u64 << (scalar.precision() - 2)) as f64;
    fits.then(|| if scalar == Scalar::F32 { (value as f32).to_bits().into() } else { value.to_bits() })
}

/// The usual arithmetic conversions. Beside a vector, a scalar must be of its components' type.
fn common(a: Vector, b: Vector) -> Option<Vector> {
    if a.width > 1 {
        return (a.scalar == b.scalar && [1, a.width].contains(&b.width)).then_some(a);
    }
    let rank = |scalar: &Scalar| (scalar.is_float(), scalar.size(), !scalar.is_signed());
    (b.width == 1).then(|| std::cmp::max_by_key(a.scalar.promoted(), b.scalar.promoted(), rank).into())
}
