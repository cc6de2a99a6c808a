//! Kernels that write and read buffers.

/// `write_pattern`, `verify_global`, `verify_constant`, `invert`, `invert_constant` and `invert_in_place`.
/// They form one program, so that a worker compiles once for both memory suites.
pub const SOURCE: &str = concat!(include_str!("address_pattern.cl"), include_str!("invert.cl"));
