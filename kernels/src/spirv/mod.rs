//! SPIR-V modules, assembled from text so that users need no compiler.
//!
//! The text is SPIR-V's usual assembly without its `%`, and with shorthands for all that only declares:
//!
//! | text | stands for |
//! |---|---|
//! | `uint`, `float4`, `bool3`, `size`, `void` | a type. A signed name means the same type as the unsigned one |
//! | `global*T`, `local*T`, `constant*T`, `private*T`, `generic*T`, `T[4]` | a pointer type; an array type |
//! | `uint:5`, `float4:1.5`, `uint[2]:3,4`, `half:0x3c00`, `T:null`, `T:undef` | a constant. Hexadecimal gives its bits |
//! | `WorkDim`, `GlobalInvocationId.0` | the value of a built-in variable, or one of its components |
//! | `std` | the instruction set OpenCL.std |
//! | `(OpIAdd uint a b)` | the result of that instruction, which goes before the one that uses it |
//! | `name:` | the label of a new block |
//! | `function TYPE name TYPE a ...`, `kernel name TYPE a ...`, `end` | a function or an entry point, whose first block is `entry` |
//! | `declare TYPE name TYPE a ...` | a function without a body |
//! | `{`, `}` | a scope for names. A function is one too |
//! | any other name that nothing defines | the [section](section) of that name |
//!
//! A line or a `;` ends a statement, and `//` starts a comment. Each instruction goes to its place in the module
//! wherever it is written, and the capabilities and extensions that it needs are declared.

mod assembler;
mod builder;
pub mod generated;
mod library;
mod operands;
mod shorthands;
pub(crate) mod types;

pub use assembler::assemble;
pub use library::{section, sections};

use std::fmt;

/// The scope `Device`, as an operand.
pub const DEVICE: &str = "uint:1";
/// The scope `Workgroup`.
pub const WORK_GROUP: &str = "uint:2";
/// The scope `Subgroup`.
pub const SUB_GROUP: &str = "uint:3";

/// What a module is made for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    /// `CL_DEVICE_ADDRESS_BITS`.
    pub address_bits: u32,
    /// The module is in SPIR-V 1.`minor`.
    pub minor: u8,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SPIR-V 1.{}", self.minor)
    }
}
