//! Kernels that take unified shared memory and device addresses.

/// `invert_constant`, `tell_address` and `count`.
pub const POINTERS: &str = include_str!("pointers.cl");
