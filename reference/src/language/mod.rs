//! What the operators and built-in functions of OpenCL C must return.
//!
//! A table's [`Entry`] gives [`Operation`]s for a type and a device's [`Profile`]. An operation
//! holds its code, draws its [`Rows`] of inputs, and judges what a device made of them.

pub mod conversions;
pub mod integer;
pub mod math;
pub mod relational;
#[doc(hidden)]
pub mod spirv;

mod answers;
mod big;
mod expected;
mod inputs;
pub(crate) mod integer_rules;
mod judge;
mod operation;
mod profile;
mod rows;
mod sweep;
#[cfg(test)]
mod tests;
mod values;

pub use crate::types::Scalar;
pub use answers::Answers;
pub use judge::{Findings, Worst, Wrong};
pub use operation::{Entry, NAMES, Operand, Operation, RESULT_NAMES};
pub use profile::Profile;
pub use rows::Rows;

/// The source of random inputs.
pub type Rng = rand::rngs::ChaCha8Rng;
