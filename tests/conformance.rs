//! What `cargo test` runs.

fn main() {}
