//! Right answers and the OpenCL specification's rules, computed without OpenCL.

pub mod address_pattern;
pub mod buffers;
pub mod execution;
pub mod fft;
pub mod images;
pub mod language;
#[doc(hidden)]
pub mod litmus;
#[doc(hidden)]
pub mod program;
pub mod speed;
pub mod types;

mod compat;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
