//! The kernels of `memory_model`.

/// A template whose parts are litmus tests: `litmus` runs instances of one, and `tally` counts their outcomes.
pub const LITMUS: &str = include_str!("litmus.cl");
