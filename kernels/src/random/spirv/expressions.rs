//! Expressions, with the conversions that C leaves unsaid.

use super::{Writer, constant};
use clproof_reference::program::Operation::*;
use clproof_reference::program::*;
use clproof_reference::types::{Scalar, ScalarKind, Vector};

/// The first minor version of SPIR-V that has the decoration `NoSignedWrap`.
const HAS_NO_SIGNED_WRAP: u8 = 4;

/// The name of a value, and its type in OpenCL C, which unlike that in SPIR-V has a sign.
#[derive(Clone)]
pub(super) struct Value {
    pub name: String,
    pub of: Vector,
}

/// The one of three words that is for a signed, an unsigned or a floating-point type.
pub(super) fn by_kind(scalar: Scalar, [signed, unsigned, float]: [&str; 3]) -> &str {
    match scalar.kind() {
        ScalarKind::Signed => signed,
        ScalarKind::Unsigned => unsigned,
        ScalarKind::Float => float,
    }
}

fn boolean(width: usize) -> String {
    if width == 1 { "bool".to_owned() } else { format!("bool{width}") }
}

/// The core instruction of an operator.
fn instruction(operation: Operation, scalar: Scalar) -> String {
    let (prefixes, name) = match operation {
        Add => (["I", "I", "F"], "Add"),
        Subtract => (["I", "I", "F"], "Sub"),
        Multiply => (["I", "I", "F"], "Mul"),
        Divide => (["S", "U", "F"], "Div"),
        Remainder => (["SRem", "UMod", "FRem"], ""),
        Negate => (["S", "S", "F"], "Negate"),
        And => ([""; 3], "BitwiseAnd"),
        Or => ([""; 3], "BitwiseOr"),
        Xor => ([""; 3], "BitwiseXor"),
        Complement => ([""; 3], "Not"),
        ShiftLeft => ([""; 3], "ShiftLeftLogical"),
        ShiftRight => (["ShiftRightArithmetic", "ShiftRightLogical", ""], ""),
        Less => (["S", "U", "FOrd"], "LessThan"),
        LessEqual => (["S", "U", "FOrd"], "LessThanEqual"),
        Greater => (["S", "U", "FOrd"], "GreaterThan"),
        GreaterEqual => (["S", "U", "FOrd"], "GreaterThanEqual"),
        Equal => (["I", "I", "FOrd"], "Equal"),
        NotEqual => (["I", "I", "FUnord"], "NotEqual"),
        _ => unreachable!("{operation:?} is not one instruction"),
    };
    format!("Op{}{name}", by_kind(scalar, prefixes))
}

/// The instruction of OpenCL.std that a built-in function stands for.
fn extended(operation: Operation, scalar: Scalar) -> String {
    let name = operation.name();
    match operation {
        Clz | Popcount | Rotate | Select | Bitselect | Fma | Fabs | Floor => name.to_owned(),
        _ if scalar.is_float() => format!("f{name}_common"),
        _ => format!("{}_{name}", by_kind(scalar, ["s", "u", ""])),
    }
}

fn built_in(query: Query) -> &'static str {
    match query {
        Query::LocalId => "LocalInvocationId",
        Query::GroupId => "WorkgroupId",
        Query::GlobalId => "GlobalInvocationId",
        Query::LocalSize => "WorkgroupSize",
        Query::GlobalSize => "GlobalSize",
        Query::GlobalOffset => "GlobalOffset",
        Query::NumGroups => "NumWorkgroups",
    }
}

impl Writer<'_> {
    /// A value in another type. A scalar fills a vector.
    pub(super) fn convert(&mut self, Value { mut name, of: from }: Value, to: Vector) -> String {
        let (source, scalar) = (from.scalar, to.scalar);
        let instruction = match (source.is_float(), scalar.is_float()) {
            (true, false) => Some(by_kind(scalar, ["OpConvertFToS", "OpConvertFToU", ""])),
            (false, true) => Some(by_kind(source, ["OpConvertSToF", "OpConvertUToF", ""])),
            _ if source.size() == scalar.size() => None,
            _ => Some(by_kind(source, ["OpSConvert", "OpUConvert", "OpFConvert"])),
        };
        if let Some(instruction) = instruction {
            name = self.body.compute(format!("{instruction} {} {name}", scalar.vector(from.width)));
        }
        if from.width < to.width {
            name = self.body.compute(format!("OpCompositeConstruct {to} {}", vec![name; to.width].join(" ")));
        }
        name
    }

    pub(super) fn value_as(&mut self, value: &Expression, to: Vector) -> String {
        match *value {
            Expression::Literal(from, bits) if !from.is_float() && !to.scalar.is_float() => {
                constant(to, &[to.scalar.wrap(from.integer(bits))])
            }
            _ => {
                let value = self.value(value);
                self.convert(value, to)
            }
        }
    }

    pub(super) fn value(&mut self, value: &Expression) -> Value {
        let of = self.type_of(value);
        let name = match value {
            &Expression::Literal(_, bits) => constant(of, &[bits]),
            Expression::Read(place) => {
                let at = self.locate(place);
                self.load(&at)
            }
            &Expression::Query(query, dimension) => {
                self.body.compute(format!("OpCompositeExtract {of} {} {dimension}", built_in(query)))
            }
            Expression::Apply(Conditional, operands) => {
                let condition = self.truth(&operands[0]);
                self.choose(&condition, of.to_string(), |own, side| own.value_as(&operands[1 + side], of))
            }
            &Expression::Apply(operation, _)
                if operation.is_comparison()
                    || matches!(operation, Not | LogicalAnd | LogicalOr | Any | All) =>
            {
                // True is 1 in a scalar, and has every bit in a vector.
                let (truth, one) = (self.truth(value), if of.width == 1 { 1 } else { u64::MAX });
                self.body.compute(format!(
                    "OpSelect {of} {truth} {} {}",
                    constant(of, &[one]),
                    constant(of, &[0])
                ))
            }
            Expression::Apply(operation, operands) => {
                let operands = operands.iter().map(|operand| self.value(operand)).collect();
                self.apply(*operation, operands).name
            }
            Expression::Convert(_, operand) => self.value_as(operand, of),
            Expression::Reinterpret(_, operand) => self.value(operand).name,
            Expression::Compose(_, parts) => self.compose(of, parts),
            &Expression::Increment(variable, Increment { is_prefix, is_decrement }) => {
                let (place, operation) = (Place::whole(variable), if is_decrement { Subtract } else { Add });
                let one = self.value(&Expression::int(1));
                let [before, after] = self.update(&place, operation, one);
                if is_prefix { after } else { before }
            }
        };
        Value { name, of }
    }

    /// A vector literal, from its scalars as compilers make it. The suite `spirv` has the join of smaller vectors.
    fn compose(&mut self, of: Vector, parts: &[Expression]) -> String {
        let mut components = Vec::new();
        for part in parts {
            match self.value(part) {
                Value { name, of: Vector { width: 1, .. } } => components.push(name),
                Value { name, of: Vector { scalar, width } } => components.extend(
                    (0..width)
                        .map(|lane| self.body.compute(format!("OpCompositeExtract {scalar} {name} {lane}"))),
                ),
            }
        }
        let components = Vec::from_iter(components.iter().map(String::as_str).cycle().take(of.width));
        self.body.compute(format!("OpCompositeConstruct {of} {}", components.join(" ")))
    }

    /// A compound assignment, which gives the place's values before and after it.
    pub(super) fn update(&mut self, place: &Place, operation: Operation, value: Value) -> [String; 2] {
        let at = self.locate(place);
        let before = self.load(&at);
        let result = self.apply(operation, vec![Value { name: before.clone(), of: at.of() }, value]);
        let after = self.convert(result, at.of());
        self.store(&at, after.clone());
        [before, after]
    }

    /// An operation that evaluates all its operands. A comparison gives a Boolean, whatever the value's type says.
    pub(super) fn apply(&mut self, operation: Operation, operands: Vec<Value>) -> Value {
        let types = Vec::from_iter(operands.iter().map(|operand| operand.of));
        let Signature { operand: within, result: of } =
            operation.signature(&types).expect("the program is valid");
        let mut operands = Vec::from_iter(operands.into_iter().map(|operand| self.convert(operand, within)));
        let scalar = within.scalar;
        // OpenCL C takes the low bits of a count, and SPIR-V leaves a greater one undefined.
        if matches!(operation, ShiftLeft | ShiftRight) {
            let mask = constant(within, &[u64::from(scalar.bits() - 1)]);
            operands[1] = self.body.compute(format!("OpBitwiseAnd {within} {} {mask}", operands[1]));
        }
        let head = match operation.syntax() {
            Syntax::Function(_) => format!("OpExtInst {of} std {}", extended(operation, scalar)),
            _ if operation.is_comparison() => {
                format!("{} {}", instruction(operation, scalar), boolean(of.width))
            }
            _ => format!("{} {of}", instruction(operation, scalar)),
        };
        let name = self.body.compute(format!("{head} {}", operands.join(" ")));
        // The interpreter has refused every signed overflow.
        let cannot_wrap =
            matches!(operation, Add | Subtract | Multiply) && matches!(scalar, Scalar::I32 | Scalar::I64);
        if cannot_wrap && self.target.minor >= HAS_NO_SIGNED_WRAP {
            self.body.emit(format!("OpDecorate {name} NoSignedWrap"));
        }
        Value { name, of }
    }

    fn compare_with_zero(&mut self, operation: Operation, value: &Expression) -> Value {
        let value = self.value(value);
        let zero = Value { name: constant(value.of, &[0]), of: value.of };
        self.apply(operation, vec![value, zero])
    }

    /// Whether a value is not zero, as a Boolean or a vector of them.
    pub(super) fn truth(&mut self, value: &Expression) -> String {
        let Expression::Apply(operation, operands) = value else {
            return self.compare_with_zero(NotEqual, value).name;
        };
        match operation {
            LogicalAnd | LogicalOr => {
                let first = self.truth(&operands[0]);
                let (deciding, decided) =
                    if *operation == LogicalOr { (0, "bool:true") } else { (1, "bool:false") };
                self.choose(&first, "bool".to_owned(), |own, side| {
                    if side == deciding { decided.to_owned() } else { own.truth(&operands[1]) }
                })
            }
            Not => self.compare_with_zero(Equal, &operands[0]).name,
            Any | All => match self.compare_with_zero(Less, &operands[0]) {
                Value { name, of: Vector { width: 1, .. } } => name,
                Value { name, .. } => self.body.compute(format!("Op{operation:?} bool {name}")),
            },
            _ if operation.is_comparison() => {
                let operands = operands.iter().map(|operand| self.value(operand)).collect();
                self.apply(*operation, operands).name
            }
            _ => self.compare_with_zero(NotEqual, value).name,
        }
    }

    /// The value of side 0 where the condition holds, and of side 1 elsewhere. The other side may be undefined,
    /// so each has a block of its own.
    fn choose(&mut self, condition: &str, of: String, side: impl Fn(&mut Self, usize) -> String) -> String {
        let (result, mut end) = (self.body.temporary(of), self.body.label());
        for (number, label) in self.body.split(condition).into_iter().enumerate() {
            self.body.begin(label);
            let value = side(self, number);
            self.body.set(result, value);
            self.body.jump(&mut end);
        }
        self.body.begin(end);
        self.body.take(result)
    }
}
