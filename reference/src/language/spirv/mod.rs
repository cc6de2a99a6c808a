//! What the instructions of SPIR-V and of OpenCL.std must give.
//!
//! The code of these operations is the assembly of `clproof_kernels::spirv`. Where OpenCL C has the same
//! operation, an entry is that of its table in another spelling. SPIR-V's integers have no sign, so an
//! instruction that treats both kinds alike has only the unsigned types.

mod arithmetic;
mod comparisons;
mod composites;
mod conversions;
mod extended;
mod functions;
mod memory;

use super::Scalar::{self, F16, F32, F64, U8, U16, U32, U64};
use super::{Entry, NAMES, Operand, Operation};

const UNSIGNED: &[Scalar] = &[U8, U16, U32, U64];
/// One for each numeric type of SPIR-V.
const DISTINCT: &[Scalar] = &[U8, U16, U32, U64, F16, F32, F64];

/// Every entry. Those of a family are next to each other, and need the same of a device.
pub fn entries() -> Vec<Entry> {
    let tables = [
        arithmetic::entries(),
        comparisons::entries(),
        conversions::entries(),
        composites::entries(),
        memory::entries(),
        functions::entries(),
        extended::entries(),
    ];
    tables.into_iter().flatten().collect()
}

/// The name of a type in a call's width.
fn wide(scalar: Scalar) -> String {
    format!("{}{{n}}", scalar.name())
}

fn type_of(operand: Operand) -> String {
    if operand.lanes > 1 { operand.scalar.vector_name(operand.lanes) } else { wide(operand.scalar) }
}

/// `{a} {b}` and so on.
fn arguments(count: usize) -> String {
    Vec::from_iter(NAMES[..count].iter().map(|name| format!("{{{name}}}"))).join(" ")
}

/// The code in which an instruction takes all of an operation's arguments, and gives its first result.
/// A name that does not start with `Op` is one of OpenCL.std.
fn applying(instruction: &str, operation: &Operation) -> String {
    let (result, arguments) = (type_of(operation.results[0]), arguments(operation.arguments.len()));
    match instruction.starts_with("Op") {
        true => format!("r = {instruction} {result} {arguments}"),
        false => format!("r = OpExtInst {result} std {instruction} {arguments}"),
    }
}

/// The entry of that name in a table of OpenCL C.
fn named(table: fn() -> Vec<Entry>, name: &str) -> Entry {
    table().into_iter().find(|entry| entry.name == name).expect("the table has that entry")
}

/// An instruction that does what an entry's first operation does.
fn like(entry: Entry, instruction: &str, types: &'static [Scalar]) -> Entry {
    let name = instruction.to_owned();
    entry.respelled(instruction, types, move |_, at, operation| (at == 0).then(|| applying(&name, operation)))
}

/// The same entry, with a change to each operation.
fn adjusted(entry: Entry, adjust: fn(Operation) -> Operation) -> Entry {
    Entry::new(entry.name.clone(), entry.types, move |scalar, profile| {
        entry.operations(scalar, profile).into_iter().map(adjust).collect()
    })
}
