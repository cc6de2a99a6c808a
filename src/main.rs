//! The `clproof` program.

fn main() {}
