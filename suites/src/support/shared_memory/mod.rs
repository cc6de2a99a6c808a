//! What `svm` and `usm` share: memory that knows what it must hold, and kernels that take pointers.

pub mod kernels;
mod store;

pub use store::{Store, random_bytes};

use clproof_harness::{Check, TestContext};

/// The size of the device's largest type, which bounds alignments and patterns.
pub fn largest_type(cx: &TestContext<'_>) -> Check<u32> {
    Ok(if cx.capabilities().types()?.iter().any(|scalar| scalar.size() == 8) { 128 } else { 64 })
}
