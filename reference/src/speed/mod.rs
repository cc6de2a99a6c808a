//! What timed kernels must compute.

mod operations;
pub mod ramp;

pub use crate::compat::speed::Scalar;
pub use operations::{Operation, SEEDS, Total};
