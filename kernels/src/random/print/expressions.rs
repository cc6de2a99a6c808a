//! Expressions, with the parentheses that C needs and those that a reader does.

use super::Printer;
use clproof_reference::program::*;
use clproof_reference::types::{Scalar, Vector};

fn literal(scalar: Scalar, bits: u64) -> String {
    let suffix = match scalar {
        Scalar::F32 => return format!("{:?}f", scalar.real(bits)),
        Scalar::F64 => return format!("{:?}", scalar.real(bits)),
        _ if scalar.size() < 4 => return format!("({scalar}){}", scalar.integer(bits)),
        _ if scalar.least() < 0 && bits == scalar.top_bit() => return scalar.literal(bits),
        Scalar::U32 => "u",
        Scalar::I64 => "L",
        Scalar::U64 => "UL",
        _ => "",
    };
    match scalar.integer(bits) {
        value if value > 0xffff && scalar.least() == 0 => format!("{value:#x}{suffix}"),
        value => format!("{value}{suffix}"),
    }
}

fn swizzle(width: usize, lanes: &[usize]) -> String {
    let half = width / 2;
    let named = [("lo", 0, 1), ("hi", half, 1), ("even", 0, 2), ("odd", 1, 2)];
    let is =
        |&(_, first, step): &(_, usize, usize)| lanes.iter().copied().eq((first..).step_by(step).take(half));
    match named.into_iter().find(is).filter(|_| width > 3) {
        Some((name, ..)) => name.to_owned(),
        None if width <= 4 => lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect(),
        None => lanes.iter().fold("s".to_owned(), |text, lane| format!("{text}{lane:x}")),
    }
}

impl Printer<'_> {
    pub(super) fn constant(&self, of: Vector, lanes: &[u64]) -> String {
        let mut parts: Vec<_> = lanes.iter().map(|&bits| Expression::Literal(of.scalar, bits)).collect();
        self.assigned(&if of.width == 1 { parts.remove(0) } else { Expression::Compose(of, parts) })
    }

    /// A value that is converted by being assigned, so that a narrow literal needs no cast.
    pub(super) fn assigned(&self, value: &Expression) -> String {
        match *value {
            Expression::Literal(scalar, bits) if scalar.size() < 4 => scalar.show(bits),
            _ => self.expression(value),
        }
    }

    pub(super) fn place(&self, place: &Place) -> String {
        let name = &self.names[&place.variable];
        let is_pointer = matches!(self.program.variables[place.variable].storage, Storage::Pointer(..));
        let first = Step::Index(Expression::int(0));
        let (mut text, done) = match &place.steps[..] {
            [step] if is_pointer && *step == first => (format!("*{name}"), 1),
            [step, Step::Member(member), ..] if is_pointer && *step == first => {
                (format!("{name}->m{member}"), 2)
            }
            _ => (name.clone(), 0),
        };
        for (at, step) in place.steps.iter().enumerate().skip(done) {
            text += &match step {
                &Step::Index(Expression::Literal(scalar, bits)) => format!("[{}]", scalar.show(bits)),
                Step::Index(index) => format!("[{}]", self.expression(index)),
                Step::Member(member) => format!(".m{member}"),
                Step::Lanes(lanes) => {
                    let vector = Place { variable: place.variable, steps: place.steps[..at].to_vec() };
                    format!(".{}", swizzle(self.program.vector_at(&vector).map_or(0, |of| of.width), lanes))
                }
            };
        }
        text
    }

    pub(super) fn address(&self, place: &Place) -> String {
        let text = self.place(place);
        text.strip_prefix('*').or(text.strip_suffix("[0]")).map_or_else(|| format!("&{text}"), str::to_owned)
    }

    pub(super) fn list(&self, values: &[Expression]) -> String {
        values.iter().map(|value| self.expression(value)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn expression(&self, value: &Expression) -> String {
        let width = || self.program.type_of(value).map_or(1, |of| of.width);
        match value {
            &Expression::Literal(scalar, bits) => literal(scalar, bits),
            Expression::Read(place) => self.place(place),
            Expression::Query(query, dimension) => {
                let name = match query {
                    Query::LocalId => "local_id",
                    Query::GroupId => "group_id",
                    Query::GlobalId => "global_id",
                    Query::LocalSize => "local_size",
                    Query::GlobalSize => "global_size",
                    Query::GlobalOffset => "global_offset",
                    Query::NumGroups => "num_groups",
                };
                // A device with no 64-bit integers may still have a size_t of 64 bits.
                match self.program.size_type {
                    Scalar::U32 => format!("((uint)get_{name}({dimension}))"),
                    _ => format!("get_{name}({dimension})"),
                }
            }
            Expression::Apply(operation, operands) => self.application(*operation, operands),
            Expression::Convert(scalar, operand) => match width() {
                1 => format!("({scalar}){}", self.tight(operand)),
                width => format!("convert_{}({})", scalar.vector(width), self.expression(operand)),
            },
            Expression::Reinterpret(scalar, operand) => {
                format!("as_{}({})", scalar.vector(width()), self.expression(operand))
            }
            Expression::Compose(of, parts) => format!("({of})({})", self.list(parts)),
            Expression::Increment(variable, increment) => {
                let (name, symbol) =
                    (&self.names[variable], if increment.is_decrement { "--" } else { "++" });
                if increment.is_prefix { format!("{symbol}{name}") } else { format!("{name}{symbol}") }
            }
        }
    }

    fn application(&self, operation: Operation, operands: &[Expression]) -> String {
        let name = operation.name();
        match operation.syntax() {
            Syntax::Function(_) => format!("{name}({})", self.list(operands)),
            Syntax::Prefix => match self.tight(&operands[0]) {
                operand if operand.starts_with('-') => format!("{name}({operand})"),
                operand => format!("{name}{operand}"),
            },
            Syntax::Conditional => {
                let [test, then, otherwise] =
                    [0, 1, 2].map(|at| self.operand(&operands[at], |_, inner| inner > 0));
                format!("{test} ? {then} : {otherwise}")
            }
            Syntax::Infix(outer) => {
                // Arithmetic may stand bare in arithmetic and in comparisons, and those in a logical operator.
                let is_clear = |inner: u8| match outer {
                    1 | 2 => inner >= 6,
                    6 | 7 | 9 => inner > outer.max(8),
                    _ => false,
                };
                let chains = |own: Operation, inner| {
                    inner == outer && (outer >= 9 || (own == operation && outer <= 5))
                };
                let left = self.operand(&operands[0], |own, inner| is_clear(inner) || chains(own, inner));
                format!("{left} {name} {}", self.operand(&operands[1], |_, inner| is_clear(inner)))
            }
        }
    }

    /// An operand, in parentheses unless its own operator, with that precedence, may stand bare.
    fn operand(&self, value: &Expression, is_bare: impl Fn(Operation, u8) -> bool) -> String {
        let text = self.expression(value);
        let Expression::Apply(operation, _) = value else { return text };
        match operation.syntax() {
            Syntax::Infix(precedence) if is_bare(*operation, precedence) => text,
            Syntax::Infix(_) | Syntax::Conditional => format!("({text})"),
            Syntax::Prefix | Syntax::Function(_) => text,
        }
    }

    /// The operand of a cast or of a prefix operator.
    pub(super) fn tight(&self, value: &Expression) -> String {
        self.operand(value, |_, _| false)
    }
}
