//! How kernels execute: ranges, collective functions and atomic operations.

pub mod atomic;
pub mod collective;

mod range;

pub use crate::compat::element::{Class, Element};
pub use crate::compat::layout;
pub use range::{Group, NdRange};
