//! One use of an operation in a kernel.

use clproof_reference::language::{NAMES, Operand, Operation, Rows};
use std::rc::Rc;

/// An operation in one form, with the rows that it is applied to.
#[derive(Clone)]
pub struct Call<'a> {
    /// Its code and types.
    pub operation: &'a Operation,
    /// How many rows make a vector.
    pub width: usize,
    /// The names of the arguments that are scalars. Each is the same in all rows of a vector.
    pub scalars: String,
    /// The names of the arguments that are literals. Each is the same in all vectors.
    pub literals: String,
    /// Its arguments, as each component sees them.
    pub rows: Rc<Rows>,
}

impl Call<'_> {
    /// How many work-items make the call.
    pub fn items(&self) -> usize {
        self.rows.count() / self.width
    }

    /// The call of the one work-item that has this row.
    pub fn only(&self, row: usize) -> Self {
        let values = self.rows.iter().skip(row - row % self.width).take(self.width).flatten().copied();
        Self { rows: Rc::new(Rows::new(self.rows.row(0).len(), values.collect())), ..self.clone() }
    }

    pub(super) fn is_literal(&self, argument: usize) -> bool {
        self.literals.contains(NAMES[argument])
    }

    pub(super) fn is_scalar(&self, argument: usize) -> bool {
        self.scalars.contains(NAMES[argument])
    }

    pub(super) fn components(&self, operand: Operand) -> usize {
        operand.lanes * self.width
    }

    /// The type of a result in OpenCL C.
    pub fn result_type(&self, result: usize) -> String {
        let operand = self.operation.results[result];
        operand.scalar.vector_name(self.components(operand))
    }

    pub(super) fn argument_components(&self, argument: usize) -> usize {
        if self.is_scalar(argument) { 1 } else { self.components(self.operation.arguments[argument]) }
    }

    pub(super) fn argument_type(&self, argument: usize) -> String {
        self.operation.arguments[argument].scalar.vector_name(self.argument_components(argument))
    }

    /// An argument of the first work-item, as a literal.
    pub(super) fn literal(&self, argument: usize) -> String {
        let (scalar, place) = (self.operation.arguments[argument].scalar, self.operation.place(argument));
        let values =
            self.rows.iter().flat_map(|row| &row[place.clone()]).take(self.argument_components(argument));
        let values: Vec<_> = values.map(|&bits| scalar.literal(bits)).collect();
        if values.len() == 1 {
            values.concat()
        } else {
            format!("({})({})", self.argument_type(argument), values.join(", "))
        }
    }

    /// The operation's code with the width, and with `argument` for each argument.
    pub(super) fn code(&self, argument: impl Fn(usize) -> String) -> String {
        let width = if self.width == 1 { String::new() } else { self.width.to_string() };
        let taken = (0..self.operation.arguments.len()).filter(|&at| self.operation.takes_value(at));
        taken.fold(self.operation.code.replace("{n}", &width), |code, at| {
            code.replace(&format!("{{{}}}", NAMES[at]), &argument(at))
        })
    }

    /// The first work-item's vector arguments in words, if each component of the call has a row of its own.
    pub fn describe_vectors(&self) -> Option<String> {
        let vector = |at: usize| {
            let components =
                self.rows.iter().take(self.width).map(|row| self.operation.show_argument(row, at));
            format!("{} is ({})", NAMES[at], Vec::from_iter(components).join(", "))
        };
        let vectors = (0..self.operation.arguments.len()).filter(|&at| self.width > 1 && !self.is_scalar(at));
        Some(Vec::from_iter(vectors.map(vector)).join(" and ")).filter(|text| !text.is_empty())
    }

    /// The call on one line, such as `r = fmin(a, b) with float4 a, literal float b`.
    /// With a row, each argument has its value there.
    pub fn describe(&self, row: Option<&[u64]>) -> String {
        let code = self.code(|at| NAMES[at].to_string()).replace('\n', " ");
        // Where a pointer points is all that matters here.
        let spaces = [
            ("{global}", "global_pointer"),
            ("{local}", "local_pointer"),
            ("{constant}", "constant_a"),
            ("{from}", "global_a"),
            ("{to}", "global_r"),
        ];
        let code = spaces.iter().fold(code, |code, (place, name)| code.replace(place, name));
        let argument = |at: usize| {
            let literal = if self.is_literal(at) { "literal " } else { "" };
            let value = row.map(|row| format!(" = {}", self.operation.show_argument(row, at)));
            format!("{literal}{} {}{}", self.argument_type(at), NAMES[at], value.unwrap_or_default())
        };
        let arguments: Vec<_> = (0..self.operation.arguments.len()).map(argument).collect();
        format!("{code} with {}", arguments.join(", "))
    }
}
