//! The limits on users' files. Each is checked before the memory is spent, and `docs/limits.md` states them all.

/// A file that people type: YAML, OpenCL C, piglit's tests and Mesa's lists.
pub(crate) const MAX_TEXT_MIB: u64 = 4;
/// SPIR-V, or a program's binary.
pub(crate) const MAX_BINARY_MIB: u64 = 64;
/// A line of a results file.
pub(crate) const MAX_LINE_MIB: u64 = 64;
/// Lists and maps within each other.
pub(crate) const MAX_DEPTH: usize = 32;
/// The bytes that a file may grow to, through aliases, matrices and the sources that it names.
pub(crate) const MAX_WEIGHT: usize = 64 << 20;
/// The tests that one file makes.
pub(crate) const MAX_TESTS: usize = 10_000;
/// The patterns of one expectations file.
pub(crate) const MAX_PATTERNS: usize = 1_000_000;
/// One regular expression.
pub(crate) const MAX_EXPRESSION_KIB: usize = 64;
/// The states that the regular expressions of one file take, with their repetitions spelled out.
pub(crate) const MAX_STATES: usize = 8_000_000;
/// The header of a `.npy` file, which takes a few hundred bytes for an array of numbers.
pub(crate) const MAX_NPY_HEADER: u64 = 1024;
