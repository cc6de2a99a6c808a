//! The types of OpenCL C: [`Scalar`]s, [`Vector`]s, and the arrays, structs and unions made of them ([`Type`]).
//!
//! A scalar's value is held as its bits, in the low end of a `u64`.

pub(crate) mod float;
mod layout;
mod samples;
mod scalar;
mod vector;

pub use layout::{Field, Type};
pub use scalar::{Scalar, ScalarKind};
pub use vector::Vector;
