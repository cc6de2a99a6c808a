//! How kernels execute: ranges, the layout of types, collective functions and atomic operations.

pub mod atomic;
pub mod collective;
pub mod layout;

mod element;
mod range;

pub use element::{Class, Element};
pub use range::{Group, NdRange};
