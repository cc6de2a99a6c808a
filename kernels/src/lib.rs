//! The OpenCL C that clproof runs.

pub mod device_info;

#[doc(hidden)]
pub mod algorithms;
#[doc(hidden)]
pub mod burn;
#[doc(hidden)]
pub mod capacity;
#[doc(hidden)]
pub mod command_buffers;
pub mod device_enqueue;
#[doc(hidden)]
pub mod endurance;
pub mod execution;
pub mod fft;
pub mod images;
pub mod language;
pub mod memory;
#[doc(hidden)]
pub mod memory_model;
pub mod pipes;
#[doc(hidden)]
pub mod random;
pub mod runtime;
pub mod speed;
#[doc(hidden)]
pub mod spirv;
pub mod svm;
#[doc(hidden)]
pub mod usm;
