//! The machine that clproof runs on.

mod memory;
mod signals;

pub use memory::{free_host_memory, resident_memory};
pub(crate) use signals::{catch_signals, interruption};
