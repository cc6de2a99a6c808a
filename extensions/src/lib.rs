//! The functions of OpenCL extensions, with the versions that each signature belongs to.
//!
//! The harness calls through this table, and the fault layer wraps the same functions from it.
//! The crate is internal to clproof, and may change in any release.

mod argument;
#[allow(unsafe_code)]
mod function;
mod signature;
mod table;

pub use argument::Argument;
pub use function::{Function, Layer};
pub use signature::{Signature, Version, is_known, name_versions, reported, version_in};
pub use table::*;
