//! What several suites share.

pub(crate) mod buffers;
pub(crate) mod collectives;
pub(crate) mod footprint;
pub(crate) mod kernel_test;
pub(crate) mod language;
pub(crate) mod memory_kernels;
pub(crate) mod output;
pub(crate) mod runtime;
pub(crate) mod shared_memory;
pub(crate) mod speed;
pub(crate) mod spirv;
